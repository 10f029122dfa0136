package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.NO_VAL;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.value.Struct;

class NodesOfGpusTest {
  private static long fewestNodes(String client, Struct job, String perJob, String perNode) {
    job.set("tres_per_job", perJob).set("tres_per_node", perNode);
    return JobCrossing.cross(client, "24.11", job).number("min_nodes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"19.05", "20.02", "20.11"})
  void theControllerIsToldHowManyNodesTheGpusTake(String client) {
    assertThat(fewestNodes(client, JobCrossing.newJob(), "gpu:2", "gpu:1,fpga:2")).isEqualTo(2);
  }

  @Test
  void gpusOfAnotherTypeDoNotDivide() {
    assertThat(fewestNodes("20.11", JobCrossing.newJob(), "gpu:a100:2", "gpu:t4:1"))
        .isEqualTo(NO_VAL);
  }

  @Test
  void aContradictionIsLeftForTheControllerToReject() {
    Struct onOneNode = JobCrossing.newJob().set("min_nodes", 1).set("max_nodes", 1);
    assertThat(fewestNodes("20.11", onOneNode, "gpu:2", "gpu:1")).isEqualTo(1);
  }

  @Test
  void anUpdateKeepsItsNodes() {
    assertThat(fewestNodes("20.11", JobCrossing.update(), "gpu:2", "gpu:1")).isEqualTo(NO_VAL);
  }
}
