package org.slurmcompat.codecs.emulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.emulation.ListingController.NO_VAL;
import static org.slurmcompat.codecs.emulation.ListingController.PENDING;
import static org.slurmcompat.codecs.emulation.ListingController.RUNNING;
import static org.slurmcompat.codecs.emulation.ListingController.job;
import static org.slurmcompat.codecs.emulation.ListingController.task;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class ShrunkJobTest {
  private final ListingController controller =
      new ListingController(
          job(1, RUNNING), job(2, PENDING), task(4, RUNNING, 3, 1), task(5, PENDING, 3, 2));

  private void update(String job, long fewest, long most) {
    controller.run(
        new ShrunkJob(),
        "REQUEST_UPDATE_JOB",
        new Struct().set("job_id_str", job).set("min_nodes", fewest).set("max_nodes", most));
  }

  @ParameterizedTest
  @CsvSource({
    "1, 2, 0xfffffffe",
    "3_1, 2, 0xfffffffe",
    "1, 3, 3",
    "2, 2, 2",
    "3_2, 2, 2",
    "9, 2, 2"
  })
  void onlyOneCountForAJobThatHasStartedLosesItsUpperEnd(String job, long most, long sent) {
    update(job, 2, most);

    assertThat(controller.updates)
        .singleElement()
        .satisfies(
            update ->
                assertThat(update.asMap())
                    .containsEntry("min_nodes", 2L)
                    .containsEntry("max_nodes", sent));
  }

  @Test
  void anyOtherUpdateNeedsNoListing() {
    update("1", NO_VAL, NO_VAL);

    assertThat(controller.asked).containsExactly("REQUEST_UPDATE_JOB");
  }
}
