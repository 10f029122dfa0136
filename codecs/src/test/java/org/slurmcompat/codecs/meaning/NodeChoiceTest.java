package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class NodeChoiceTest {
  private static String ofJob(String client, String controller, long maxNodes) {
    Struct job = JobCrossing.newJob().set("req_nodes", "n[2-4]").set("max_nodes", maxNodes);
    return JobCrossing.cross(client, controller, job).text("req_nodes");
  }

  @Test
  void anOlderControllerGetsAsManyNodesAsTheJobMayHave() {
    assertThat(ofJob("24.11", "22.05", 2)).isEqualTo("n2,n3");
    assertThat(ofJob("23.02", "19.05", 1)).isEqualTo("n2");
    Struct step = new Struct().set("task_dist", 1).set("node_list", "n[2-4]").set("max_nodes", 1);
    assertThat(RecordCrossing.request("StepRequest", "24.11", "22.05", step).text("node_list"))
        .isEqualTo("n2");
  }

  @ParameterizedTest
  @CsvSource({"n2, 'n3,n4'", "'n[1,3]', 'n2,n4'", "n[2-3], 'n4,n2'"})
  void anExcludedNodeIsChosenLast(String excluded, String chosen) {
    Struct job =
        JobCrossing.newJob()
            .set("req_nodes", "n[2-4]")
            .set("max_nodes", 2)
            .set("exc_nodes", excluded);
    assertThat(JobCrossing.cross("24.11", "22.05", job).text("req_nodes")).isEqualTo(chosen);
  }

  @Test
  void anyOtherListStays() {
    assertThat(ofJob("24.11", "22.05", 3)).isEqualTo("n[2-4]");
    assertThat(ofJob("24.11", "22.05", JobCrossing.NO_VAL)).isEqualTo("n[2-4]");
    assertThat(ofJob("26.05", "23.02", 1)).isEqualTo("n[2-4]");
    assertThat(ofJob("20.11", "24.11", 1)).isEqualTo("n[2-4]");
  }
}
