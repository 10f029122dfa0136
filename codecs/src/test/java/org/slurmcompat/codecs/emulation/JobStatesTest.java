package org.slurmcompat.codecs.emulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.codecs.fixtures.Fixtures;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** From a real listing of any release, the emulation answers as a real 26.05 controller did. */
class JobStatesTest {
  @ParameterizedTest
  @EnumSource(Release.class)
  void answersAsAControllerThatHasTheRequest(Release release) {
    Struct listing =
        Fixtures.sample(release, "jobs", "all", "RESPONSE_JOB_INFO").translate(Release.V26_05);
    ListingController controller =
        new ListingController(listing.structs("jobs").toArray(Struct[]::new));

    for (String step : List.of("states", "states-of-some")) {
      Message reply =
          controller.run(new JobStates(), "REQUEST_JOB_STATE", recorded(step, "REQUEST_JOB_STATE"));

      assertThat(entries(reply.body()))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(entries(recorded(step, "RESPONSE_JOB_STATE")));
    }
  }

  @Test
  void passesOnTheControllersError() {
    Message reply =
        new ListingController()
            .answering("REQUEST_JOB_INFO", 1804L)
            .run(new JobStates(), "REQUEST_JOB_STATE", new Struct());

    assertThat(reply.body().number("return_code")).isEqualTo(1804);
  }

  private static Struct recorded(String step, String message) {
    return Fixtures.sample(Release.V26_05, "jobs", step, message).decode();
  }

  /** A bitmap counts by its bits, whatever its size. */
  private static List<Map<String, Object>> entries(Struct reply) {
    for (Struct job : reply.structs("jobs")) {
      if (job.has("array_tasks")) {
        job.set("array_tasks", ArrayTasks.ofMask(job.struct("array_tasks").text("mask")));
      }
    }
    return reply.structs("jobs").stream().map(Struct::asMap).toList();
  }
}
