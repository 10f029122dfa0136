package org.slurmcompat.it.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.io.IOException;
import java.time.Duration;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Programs;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

/** The cluster of the step tests, and their scripts in src/test/resources/steps. */
record StepSite(Cluster cluster, Shell own, Shell foreign) {
  static final String TRANSLATED = "24.11:22.05,24.11:20.11,20.11:24.11";

  /** Wide, since an older srun fails if another takes its port between its bind and its listen. */
  static final int FIRST_PORT = 61001;

  static final int LAST_PORT = 65000;

  private static final Duration LIMIT = Duration.ofMinutes(4);
  private static final String SCRIPTS = "it/src/test/resources/steps/";
  private static final Spec SPEC =
      Spec.DEFAULT.with(
          "JobAcctGatherType=jobacct_gather/linux",
          "SrunPortRange=%d-%d".formatted(FIRST_PORT, LAST_PORT),
          // This makes the controller ping, and end an allocation that does not answer.
          "InactiveLimit=45",
          "SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1,bf_interval=1");

  static StepSite of(Pair pair) {
    Cluster cluster = pair.cluster(SPEC);
    // The PMIx of Debian 12, whose image alone holds an MPI library.
    cluster.gateway().start("--pmix-version", "4");
    return new StepSite(
        cluster, cluster.own().within(LIMIT), cluster.foreign(pair.client()).within(LIMIT));
  }

  /** The command that runs a script, given with its arguments. */
  static String script(String words) {
    return "bash /opt/project/" + SCRIPTS + words;
  }

  /** What the command prints with the foreign client, which must be what it prints with the own. */
  String agreed(String command) {
    Result expected = own.run(ALICE, command);
    Result actual = foreign.run(ALICE, command);
    assertThat(actual.out()).as("%s%n%s", command, actual.err()).isEqualTo(expected.out());
    assertThat(actual.exit()).as(actual.err()).isEqualTo(expected.exit());
    return actual.out();
  }

  String compile(String name) throws IOException, InterruptedException {
    return Programs.compile(name, cluster);
  }
}
