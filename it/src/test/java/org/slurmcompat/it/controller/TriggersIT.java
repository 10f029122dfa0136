package org.slurmcompat.it.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;
import static org.slurmcompat.it.lab.User.SLURM;

import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.submission.Cases;

class TriggersIT {
  private static final String TRIGGERS =
      """
      --node=n2 --down --offset=-20 --flags=PERM
      --node=n1 --drained --offset=7
      --node=n1 --fail
      --jobid=$id --time --offset=-300
      --jobid=$id --fini
      --primary_slurmctld_failure
      --backup_slurmctld_assumed_control
      --primary_database_failure
      --burst_buffer
      [23.02..] --node=n2 --draining
      """;

  private static final String LIST = "strigger --get --noheader | awk '{$1 = \"\"; print}'";

  @EachPair(translatedOnly = true)
  void setsListsAndClears(Pair pair) {
    String job = pair.own().output(ALICE, "sbatch --parsable --hold --wrap=true");
    Cases cases = Cases.knownTo(pair, TRIGGERS);
    String set = "id=" + job + "; strigger --set --program=/bin/true %s";
    try {
      cases.run(pair.own(), SLURM, set);
      String own = pair.own().output(SLURM, LIST);
      assertThat(own).hasLineCount(cases.lines().size());
      assertThat(pair.foreign().output(SLURM, LIST)).isEqualTo(own);

      assertThat(pair.foreign().run(BOB, "strigger --clear --user=slurm").exit()).isNotZero();
      assertThat(
              pair.foreign().output(SLURM, "strigger --clear --jobid=%s; %s".formatted(job, LIST)))
          .hasLineCount(cases.lines().size() - 2);
      assertThat(pair.foreign().output(SLURM, "strigger --clear --user=slurm; " + LIST)).isEmpty();

      cases.run(pair.foreign(), SLURM, set);
      assertThat(pair.own().output(SLURM, LIST)).isEqualTo(own);
    } finally {
      pair.own().run(ROOT, "strigger --clear --user=slurm; scancel " + job);
    }
  }
}
