package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Struct;

class SpreadGresTest {
  private static Struct spreadJob(String field, String value) {
    Struct job = JobCrossing.newJob().set("num_tasks", 2).set("bitflags", SpreadTasks.SPREAD_JOB);
    return field.equals("ntasks_per_tres")
        ? job.set(field, Long.parseLong(value))
        : job.set(field, value);
  }

  @ParameterizedTest
  @CsvSource({
    "19.05, 24.05, tres_per_job, gpu:2",
    "20.11, 24.11, tres_per_task, gpu:1",
    "22.05, 24.11, tres_per_task, gres:gpu:1",
    "22.05, 24.11, ntasks_per_tres, 1",
    "26.05, 24.11, tres_per_task, gres/fpga=1"
  })
  void aJobThatWouldCrashTheControllerIsRefused(
      String client, String controller, String field, String value) {
    assertThatThrownBy(() -> JobCrossing.cross(client, controller, spreadJob(field, value)))
        .isInstanceOf(Refusal.class)
        .hasMessage(
            "--spread-job beside a total of GRES needs Slurm 25.05; this cluster runs %s and this"
                + " client is %s. It would crash the controller",
            controller, client);
  }

  @ParameterizedTest
  @CsvSource({
    "20.11, 23.11, tres_per_job, gpu:2",
    "20.11, 25.05, tres_per_job, gpu:2",
    "22.05, 24.11, tres_per_node, gres:gpu:2",
    "26.05, 24.11, tres_per_task, cpu=2"
  })
  void otherControllersAndOtherResourcesAreSpread(
      String client, String controller, String field, String value) {
    assertIsSpread(client, controller, spreadJob(field, value));
  }

  @ParameterizedTest
  @CsvSource({
    "tres_per_job, gres:gpu:2, req_nodes, n1",
    "ntasks_per_tres, 1, tres_per_node, gres:gpu:2"
  })
  void listedNodesAndTheGpusOfANodeAreSpread(
      String field, String value, String otherField, String otherValue) {
    assertIsSpread("22.05", "24.11", spreadJob(field, value).set(otherField, otherValue));
  }

  private static void assertIsSpread(String client, String controller, Struct job) {
    long flags = JobCrossing.cross(client, controller, job).number("bitflags");

    assertThat(flags & SpreadTasks.SPREAD_JOB).isNotZero();
  }
}
