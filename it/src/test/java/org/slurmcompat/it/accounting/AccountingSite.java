package org.slurmcompat.it.accounting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Host;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.User;

/** A shared cluster with slurmdbd whose jobs 1 to 6 ran on one past day, seen by two clients. */
record AccountingSite(Cluster cluster, Shell own, Shell foreign) {
  static final String PAIRS = "24.11:22.05,20.11:24.11";
  static final String DAY = "2019-03-04";
  static final String NEXT_DAY = "2019-03-05";

  private static final Spec SPEC =
      Spec.ACCOUNTING
          .with("TrackWCKey=yes")
          .withIn("slurmdbd.conf", "TrackWCKey=yes", "PrivateData=jobs");

  private static final Set<Cluster> WITH_HISTORY = new HashSet<>();

  static synchronized AccountingSite of(Pair pair) {
    Cluster cluster = pair.cluster(SPEC);
    if (WITH_HISTORY.add(cluster)) {
      makeHistory(cluster);
    }
    return new AccountingSite(cluster, cluster.own(), cluster.foreign(pair.client()));
  }

  private static void makeHistory(Cluster cluster) {
    Shell own = cluster.own();
    own.output(
        ROOT,
        """
        sacctmgr -i add account optics parent=physics
        sacctmgr -i add user alice account=optics wckey=laser
        """);
    own.await(ALICE, "sshare -Pn -A optics -u alice -o user | grep -c alice", "1");
    own.output(
        ALICE,
        """
        sbatch -J finished -A optics -t 7 -c 2 --mem 200 --gres fpga:1,gpu:t4:2 -L matlab:2 --wckey laser --wrap 'srun -J inner true'
        sbatch -J failed -A physics -p short -t 8 -c 4 --mem 50 --qos high --wrap 'exit 3'
        sbatch -J cancelled -A physics -t 9 --mem 10 --hold --wrap true
        sbatch -J array -A chemistry -t 10 --mem 10 --array 4-5 --wrap true
        scancel 3
        """);
    own.await(ROOT, "sacct -Xn -j 4 -o state | grep -c COMPLETED", "2");
    own.output(BOB, "sbatch -J bobs -t 11 --mem 10 --wrap true");
    own.await(ROOT, "sacct -n -j 1,2,3,4,6 -o end | grep -vc Unknown", "12");
    // A short job's end can reach the database seconds before its name does.
    own.await(
        ROOT,
        "sacct -PXn -j 1,2,3,4,6 -o jobname | sort | xargs",
        "array array bobs cancelled failed finished");
    own.output(
        ROOT,
        """
        scontrol update node=n2 state=drain reason=fan
        scontrol update node=n2 state=resume
        scontrol create reservation reservationname=repair starttime=2036-03-04T10:00:00 duration=90 nodes=n1 users=alice flags=maint
        """);
    own.await(
        ROOT,
        "sacctmgr -Pn show reservation start=2036-03-04 end=2036-03-05 format=name",
        "repair");
    // Reports count only hours that are over.
    cluster
        .on(Host.CTL)
        .output(
            ROOT,
            """
            mariadb --socket /tmp/mariadb.sock slurm_acct_db <<END
            set @t = unix_timestamp('%s 10:00:00');
            update lab_job_table set time_submit = @t + id_job, time_eligible = @t + 20,
              time_start = if(id_job = 3, 0, @t + 60), time_end = @t + 360 + id_job;
            update lab_step_table set time_start = @t + 61, time_end = @t + 300;
            update lab_event_table set time_start = @t - 86400 where node_name = '';
            END
            sacctmgr -i rollup %s %s
            """
                .formatted(DAY, DAY, NEXT_DAY));
  }

  /**
   * Runs each line with both clients, and returns what they agreed on. Each must print something.
   */
  String same(User user, String commands) {
    String script = labelled(commands);
    String expected = own.output(user, script);
    assertThat(foreign.output(user, script).lines())
        .containsExactlyElementsOf(expected.lines().toList());
    return expected;
  }

  static String labelled(String commands) {
    return commands
        .lines()
        .map(line -> "echo %s; { %s; } | grep .".formatted(Shell.quote("$ " + line), line))
        .collect(Collectors.joining("\n", "set -o pipefail\n", "\n"));
  }
}
