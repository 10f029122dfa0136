package org.slurmcompat.it.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the other live tests take for granted, on every installation that the lab has. */
class LabIT {
  static List<Installation> installations() {
    return Installation.all();
  }

  @ParameterizedTest
  @MethodSource("installations")
  void aClusterRunsJobsOnHostsOfTheirOwn(Installation installation) {
    Cluster cluster = Lab.shared(installation, Spec.DEFAULT);
    Shell own = cluster.own();

    assertThat(own.output(ALICE, "sinfo --version")).endsWith(" " + installation);
    assertThat(own.output(BOB, "srun -N2 --gres=fpga:1 sh -c 'echo $USER $(hostname -I)' | sort"))
        .isEqualTo("bob %s\nbob %s", Host.N1.ipv4(), Host.N2.ipv4());

    own.output(ALICE, "sbatch --hold --array=1-3 --wrap true; sbatch --wrap 'sleep 600'");
    cluster.cancelAllJobs();
    assertThat(own.run(ALICE, "squeue -h; echo oops >&2; exit 3"))
        .isEqualTo(new Result(3, "", "oops\n"));
  }
}
