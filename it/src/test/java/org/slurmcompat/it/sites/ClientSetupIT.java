package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.matrix.Release;

/** The three ways in which a client gets a configuration that leads to the gateway. */
class ClientSetupIT {
  /** Runs a job that shows what it inherited, and asks the cluster's own client who ran it. */
  private static final String JOB =
      """
      job=$(sbatch --parsable -o inherited-%j --wrap '
        echo ${SLURM_CONF:-/etc/slurm/slurm.conf} ${SLURM_CONF_SERVER:-no server}
        /opt/cluster/bin/squeue -h -o %u -j $SLURM_JOB_ID')
      while [ -n "$(squeue -h -t PD,R,CF,CG -j $job)" ]; do sleep 0.2; done
      cat inherited-$job
      """;

  private static final String CLEAN_JOB = "/etc/slurm/slurm.conf no server\nalice";

  static List<Installation> installations() {
    return Installation.all();
  }

  @ParameterizedTest
  @MethodSource("installations")
  void everyClientReadsItsConfigurationWithoutComplaint(Installation client) {
    Shell foreign = new Pair(client, Installation.named("22.05")).foreign();

    assertThat(foreign.run(ALICE, "sinfo -h -p short -o '%P %N'"))
        .isEqualTo(new Result(0, "short n1\n", ""));
  }

  @ParameterizedTest
  @MethodSource("installations")
  void everyClientWorksUnderAllTheSettingsThatItReads(Installation client) {
    Pair pair = new Pair(client, Installation.named("22.05"));
    String conf =
        pair.cluster()
            .tools()
            .output(
                ALICE,
                "compat client-config --release %s --gateway %s --into every-setting-%1$s --slurm-conf /opt/project/fixtures/clients/every-setting.conf"
                    .formatted(client.release(), Cluster.GATEWAY));
    String script =
        """
        set -e
        sinfo -h -p short -o '%P %N'
        job=$(sbatch --parsable --hold --mem 100M --wrap true)
        squeue -h -j $job -o %k
        scancel $job
        SLURM_OOM_KILL_STEP=0 srun --mem 100M -N2 /bin/echo ran
        """;
    // Earlier clients look for a filter only in the directory that they were built for.
    String comment = client.release().isAtLeast(Release.V21_08) ? "filtered" : "(null)";
    Shell configured = pair.foreign().with("SLURM_CONF", conf);

    assertThat(configured.run(ALICE, script))
        .isEqualTo(new Result(0, "short n1\n%s\nran\nran\n".formatted(comment), ""));
    if (client.release().isAtLeast(Release.V24_11)) {
      // The refusal shows that srun took TaskPluginParam=OOMKillStep from its file.
      assertThat(configured.run(ALICE, "srun --mem 100M /bin/true").err())
          .contains("--oom-kill-step needs Slurm 24.11");
    }
  }

  @EachPair(byDefault = "24.11:22.05,20.11:24.11")
  void aJobDoesNotInheritThePrintedConfiguration(Pair pair) {
    assertThat(pair.foreign().output(ALICE, JOB)).isEqualTo(CLEAN_JOB);
  }

  @EachPair(clients = "20.02..")
  void theAddressOfTheGatewayIsEnough(Pair pair) {
    // A client asks a server only if it finds no file.
    String withoutFiles =
        """
        unshare --mount sh -ec 'mount -t tmpfs tmpfs /etc/slurm; exec "$@"' - \
          /opt/lab/enter login alice PATH="$PATH" SLURM_CONF_SERVER=%s -- \
          env -u SLURM_CONF bash -ec %s
        """
            .formatted(Cluster.GATEWAY, Shell.quote(JOB));

    assertThat(pair.foreign().run(ROOT, withoutFiles))
        .isEqualTo(new Result(0, CLEAN_JOB + "\n", ""));
  }

  /** Of Debian's clients, only 22.05 has Java beside it. */
  @EachPair(byDefault = "22.05:20.11")
  void compatRunSetsUpAnyClient(Pair pair) {
    Shell foreign = pair.foreign();
    String run = "compat run --gateway " + Cluster.GATEWAY;
    Shell unprepared = pair.cluster().tools().with("PATH", foreign.output(ALICE, "echo $PATH"));

    assertThat(unprepared.output(ALICE, run + " -- bash -ec " + Shell.quote(JOB)))
        .isEqualTo(CLEAN_JOB);
    assertThat(unprepared.run(ALICE, run + " squeue -h -j 999999").exit()).isEqualTo(1);
  }
}
