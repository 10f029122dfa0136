package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;
import static org.slurmcompat.codecs.meaning.JobCrossing.update;

import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class NoGresTest {
  private static String perNode(String client, String controller, Struct job, String asked) {
    return JobCrossing.cross(client, controller, job.set("tres_per_node", asked))
        .text("tres_per_node");
  }

  @Test
  void aNewerControllerDoesNotGetTheWord() {
    assertThat(perNode("20.11", "24.11", newJob(), "none")).isNull();
    assertThat(perNode("19.05", "21.08", newJob(), "gpu:1,NONE")).isEqualTo("gres:gpu:1");
  }

  @Test
  void anUpdateAndAnOlderControllerGetItToJudge() {
    assertThat(perNode("20.11", "24.11", update(), "none")).isEqualTo("gres/none");
    assertThat(perNode("20.11", "24.11", update(), "")).isEmpty();
    assertThat(perNode("19.05", "20.11", newJob(), "none")).isEqualTo("none");
  }
}
