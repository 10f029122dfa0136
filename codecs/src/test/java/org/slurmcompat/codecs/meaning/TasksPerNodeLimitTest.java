package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.cross;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class TasksPerNodeLimitTest {
  private static long perNode(String client, String controller, String command, int tasks) {
    Struct job =
        newJob()
            .set("submit_line", command + " -N2 --ntasks-per-node=3")
            .set("ntasks_per_node", 3)
            .set("min_nodes", 2)
            .set("max_nodes", 2)
            .set("num_tasks", tasks);
    return cross(client, controller, job).number("ntasks_per_node");
  }

  @Test
  void aLimitThatIsNotReachedIsDroppedAsAnOlderSrunDropsIt() {
    assertThat(perNode("24.11", "22.05", "/opt/bin/srun", 4)).isEqualTo(JobCrossing.NO_VAL16);
  }

  @Test
  void anyOtherStays() {
    assertThat(perNode("24.11", "22.05", "srun", 6)).isEqualTo(3);
    assertThat(perNode("24.11", "22.05", "sbatch", 4)).isEqualTo(3);
    assertThat(perNode("26.05", "24.05", "srun", 4)).isEqualTo(3);
    assertThat(perNode("22.05", "24.11", "srun", 4)).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"srun -G4 --gpus-per-node=2, 4", "srun -N2 -G4 --gpus-per-node=2, 0xfffe"})
  void nodesThatFollowFromTheGpusLeaveItAlone(String typed, long sent) {
    Struct job =
        newJob()
            .set("submit_line", typed)
            .set("tres_per_job", "gres/gpu:4")
            .set("tres_per_node", "gres/gpu:2")
            .set("num_tasks", 4)
            .set("ntasks_per_node", 4)
            .set("min_nodes", 2)
            .set("max_nodes", 2);
    assertThat(cross("24.11", "22.05", job).number("ntasks_per_node")).isEqualTo(sent);
  }

  @Test
  void aListOfNodesCountsAsANumberOfThem() {
    Struct job =
        JobCrossing.newJob()
            .set("submit_line", "srun")
            .set("num_tasks", 2)
            .set("ntasks_per_node", 4)
            .set("min_nodes", 1);
    assertThat(JobCrossing.cross("24.11", "22.05", job).number("ntasks_per_node")).isEqualTo(4);
    job.set("req_nodes", "n2");
    assertThat(JobCrossing.cross("24.11", "22.05", job).number("ntasks_per_node"))
        .isEqualTo(JobCrossing.NO_VAL16);
  }
}
