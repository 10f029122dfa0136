package org.slurmcompat.it.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Result;

/** A program that exits with 0 has not yet passed. */
class OutcomeTest {
  private static final String RIGHT = "sum=14\nhost=n2\nclient=24.11.5\nstate=RUNNING\nlibslurm=42";
  private static final Set<String> CALLS = Set.of("sbatch", "node srun", "node squeue");

  @Test
  void aRightRunHasNoFault() {
    assertThat(faults(Program.SUBMITIT, RIGHT, CALLS, "alice COMPLETED")).isEmpty();
  }

  @Test
  void theResultMustBeRightAndComeFromANode() {
    String local = RIGHT.replace("sum=14", "sum=15").replace("n2", "login");
    assertThat(faults(Program.SUBMITIT, local, CALLS, "alice CANCELLED"))
        .containsExactly(
            "the job's result is 15, not 14",
            "the job's host is login, not n1",
            "the job's user and end is alice CANCELLED, not alice COMPLETED");
  }

  @Test
  void theClustersOwnCommandsAndLibraryDoNotCount() {
    String own = RIGHT.replace("24.11.5", "22.05.8").replace("=42", "=38");
    assertThat(faults(Program.SUBMITIT, own, Set.of("sbatch", "node squeue"), "alice COMPLETED"))
        .containsExactly(
            "the version of squeue in the job is 22.05.8, not 24.11.5",
            "it never ran the client's node srun");
    assertThat(faults(Program.PYSLURM, own, CALLS, "alice COMPLETED"))
        .contains("its libslurm is 38, not 42");
  }

  private static List<String> faults(Program program, String out, Set<String> calls, String end) {
    return new Outcome(
            program, Installation.named("24.11.5"), 3, new Result(0, out, ""), calls, end)
        .faults();
  }
}
