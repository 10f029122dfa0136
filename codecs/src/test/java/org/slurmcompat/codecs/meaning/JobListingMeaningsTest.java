package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.RecordCrossing.reply;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class JobListingMeaningsTest {
  private static final long NO_VAL = 0xfffffffeL;

  @ParameterizedTest
  @CsvSource({"0, 1, 0", "1, 0, 1", "2, 2, 0", "3, 3, 0", "0xfffe, 0, 2"})
  void sharingBecomesTwoFields(long shared, long exclusive, long oversubscribe) {
    Struct job = reply("JobInfo", "22.05", "26.05", new Struct().set("shared", shared));

    assertThat(job.asMap())
        .containsEntry("exclusive", exclusive)
        .containsEntry("oversubscribe", oversubscribe);
  }

  @ParameterizedTest
  @CsvSource({"0,", "1, matlab:2", "0x4001, matlab:2", "2, matlab:2", "3,"})
  void onlyAStartedJobHoldsItsLicences(long state, String held) {
    Struct job = new Struct().set("job_state", state).set("licenses", "matlab:2");

    assertThat(reply("JobInfo", "24.11", "25.05", job).text("licenses_allocated")).isEqualTo(held);
  }

  @ParameterizedTest
  @CsvSource({"1, 0, , slurm-%j.out", "1, 7, , slurm-%A_%a.out", "1, 0, mine, mine", "0, 0, , "})
  void aBatchJobShowsItsDefaultOutputFile(long isBatch, long array, String chosen, String shown) {
    Struct job =
        new Struct().set("batch_flag", isBatch).set("array_job_id", array).set("std_out", chosen);

    assertThat(reply("JobInfo", "25.05", "25.11", job).text("std_out")).isEqualTo(shown);
  }

  @Test
  void eachJobKeepsItsOwnResourcesAmongRepeatedOnes() {
    int[] counts = new Random(1).ints(2000, 1, 300).toArray();
    List<Struct> jobs =
        IntStream.of(counts).mapToObj(n -> new Struct().set("tres_per_node", "gpu:" + n)).toList();

    Struct listing = reply("JobInfoReply", "20.11", "24.11", new Struct().set("jobs", jobs));

    assertThat(listing.structs("jobs").stream().map(job -> job.text("tres_per_node")))
        .containsExactlyElementsOf(IntStream.of(counts).mapToObj(n -> "gres/gpu:" + n).toList());
  }

  @Test
  void anOlderClientIsToldThatAJobHasDetails() {
    Struct detailed = new Struct().set("held_node_count", 0);
    Struct brief = new Struct().set("held_node_count", NO_VAL);

    assertThat(reply("JobInfo", "24.11", "22.05", detailed).number("show_flags")).isEqualTo(0x2);
    assertThat(reply("JobInfo", "24.11", "22.05", brief).number("show_flags")).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "19.05, 17, 20.02, 17",
    "19.05, 18, 26.05, 19",
    "26.05, 19, 19.05, 18",
    "26.05, 17, 22.05, 3"
  })
  void reasonsTravelByName(String controller, long sent, String client, long received) {
    Struct job = new Struct().set("state_reason", sent);

    assertThat(reply("JobInfo", controller, client, job).number("state_reason"))
        .isEqualTo(received);
  }

  @Test
  void aClientIsToldToAddressNodesInItsOwnProtocol() {
    Struct layout =
        new Struct()
            .set("has_layout", 1)
            .set("start_protocol_ver", Release.V26_05.protocol())
            .set("alias_credential", "signed");

    assertThat(reply("StepLayout", "26.05", "23.11", layout).asMap())
        .containsEntry("start_protocol_ver", (long) Release.V23_11.protocol())
        .containsEntry("alias_credential", null);
  }

  @ParameterizedTest
  @CsvSource({
    "19.05, 3, 26.05, 7",
    "26.05, 7, 19.05, 3",
    "26.05, 3, 19.05, 2",
    "20.11, 3, 26.05, 3"
  })
  void aJobIsReadyOnlyAfterItsProlog(String controller, long sent, String client, long received) {
    Struct answer = new Struct().set("readiness", sent);

    assertThat(reply("JobReadyReply", controller, client, answer).number("readiness"))
        .isEqualTo(received);
  }
}
