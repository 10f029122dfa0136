package org.slurmcompat.it.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Spec;

/** The one of it/programs that is the quickest to install. */
class SubmititIT {
  /** That of PersonalIT, on whose cluster no site gateway runs. */
  private static final Spec SPEC = Spec.ACCOUNTING.with("MinJobAge=3601");

  @EachPair(byDefault = "24.11:22.05", translatedOnly = true, controllers = "22.05")
  void finishesAJobOnTwoNodesWithTheUsersClient(Pair pair) throws IOException {
    Cluster cluster = pair.cluster(SPEC);
    Workbench workbench = Workbench.install(cluster, pair.client(), List.of(Program.SUBMITIT));

    Outcome outcome = workbench.run(Program.SUBMITIT, Way.RUN);

    assertThat(outcome.faults()).isEmpty();
    assertThat(outcome.calls()).contains("sbatch", "node srun", "node squeue");
  }
}
