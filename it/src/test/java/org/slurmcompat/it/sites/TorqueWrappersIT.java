package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Pair;

/** qstat and qdel call libslurm through its Perl API. Only Debian's installations have them. */
class TorqueWrappersIT {
  @ParameterizedTest(name = "{0} on {1}")
  @CsvSource({"24.11, 22.05", "22.05, 20.11", "20.11, 24.11"})
  void submitListAndDelete(String client, String controller) {
    Pair pair = new Pair(Installation.named(client), Installation.named(controller));
    String job =
        pair.foreign()
            .output(
                ALICE,
                """
                printf '#!/bin/sh\\nsleep 600\\n' >torque.sh
                qsub -N torque -q short -l nodes=1:ppn=2,walltime=00:20:00 torque.sh
                """);
    try {
      pair.own()
          .await(ALICE, "squeue -h -o '%j %P %C %l %T' -j " + job, "torque short 2 20:00 RUNNING");

      // The time used moves between two listings.
      String listings = "qstat %s | sed -E 's/[0-9:]{8}/T/'; qstat -Q".formatted(job);
      assertThat(pair.foreign().output(ALICE, listings))
          .containsPattern(job + " +torque +alice +T R short")
          .isEqualTo(pair.own().output(ALICE, listings));

      pair.foreign().output(ALICE, "qdel " + job);
      pair.own().await(ALICE, "squeue -h -t all -o %T -j " + job, "CANCELLED");
    } finally {
      pair.cluster().cancelAllJobs();
    }
  }
}
