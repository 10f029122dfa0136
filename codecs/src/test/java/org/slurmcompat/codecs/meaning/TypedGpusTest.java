package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.matrix.script.SrunOptions;

class TypedGpusTest {
  private static List<String> seenByTasks(String commandLine, String... exported) {
    Variables variables = new Variables(List.of(exported));
    TypedGpus.note(variables, SrunOptions.in(commandLine, null));
    TypedGpus.removeNoted(variables);
    return variables.entries();
  }

  @Test
  void tasksDoNotSeeTheVariablesOfTypedOptions() {
    assertThat(
            seenByTasks(
                "srun -G2 --cpus-per-gpu=2 a : --gpus-per-node 1 b",
                "SLURM_GPUS=2",
                "SLURM_CPUS_PER_GPU=2",
                "SLURM_GPUS_PER_NODE_HET_GROUP_1=1",
                "SLURM_GPUS_ON_NODE=2"))
        .containsExactly("SLURM_GPUS_ON_NODE=2");
  }

  @Test
  void aVariableThatTheUserSetStays() {
    assertThat(seenByTasks("srun --gpus-per-task=1 a", "SLURM_GPUS=2", "SLURM_GPUS_PER_TASK=1"))
        .containsExactly("SLURM_GPUS=2");
  }
}
