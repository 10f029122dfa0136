package org.slurmcompat.it.bench;

import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Host;
import org.slurmcompat.it.lab.Spec;

/** sacct of 24.11 through the gateway against that of the 22.05 cluster, on 100,000 jobs. */
public final class SacctBenchmark {
  static final int JOBS = 100_000;

  private SacctBenchmark() {}

  /** Takes another number of jobs, and then -X to leave out the slow listing with steps. */
  public static void main(String[] arguments) {
    Figure.print(
        figures(
            arguments.length == 0 ? JOBS : Integer.parseInt(arguments[0]), arguments.length < 2));
  }

  static List<Figure> figures(int jobs, boolean alsoWithSteps) {
    Spec spec =
        Spec.ACCOUNTING.withIn(
            "mariadb.cnf", "innodb_buffer_pool_size=1G", "innodb_log_file_size=96M");
    try (Routes routes = new Routes(spec)) {
      routes.clusters.forEach(cluster -> fill(cluster, jobs));
      Figure allocations = measure(routes, "sacct -X", jobs, jobs, 15);
      return alsoWithSteps
          ? List.of(allocations, measure(routes, "sacct", jobs, 2 * jobs, 3))
          : List.of(allocations);
    }
  }

  private static Figure measure(Routes routes, String sacct, int jobs, int lines, int turns) {
    String checked =
        "count=$(%s -Pn -S 2020-01-01 | wc -l); ((count == %d)) || { echo $count lines >&2; exit 1; }"
            .formatted(sacct, lines);
    Routes.Timing timing = routes.time(checked, turns, 1);
    return Figure.of(
        String.format(Locale.ROOT, "`%s`, %,d jobs", sacct, jobs),
        timing,
        Figure.Target.atMost(1.25),
        String.format(
            Locale.ROOT,
            "%s; the gateway held %.0f MB at most",
            timing.processorTimes(),
            routes.cluster.gateway().megabytes("VmHWM")));
  }

  /** Runs one job, and copies its row and that of its batch step. */
  private static void fill(Cluster cluster, int jobs) {
    cluster.own().output(ALICE, "sbatch --gres fpga:1 --mem 10 --wrap true");
    cluster.own().await(ALICE, "sacct -n -S 2020-01-01 -o state | grep -c COMPLETED", "2");
    String script =
        """
        mariadb --socket /tmp/mariadb.sock slurm_acct_db <<END
        create temporary table jobs as select * from lab_job_table, seq_1_to_%1$d;
        update jobs set job_db_inx = job_db_inx + seq, id_job = id_job + seq;
        alter table jobs drop seq;
        insert into lab_job_table select * from jobs;
        create temporary table steps as select * from lab_step_table, seq_1_to_%1$d;
        update steps set job_db_inx = job_db_inx + seq;
        alter table steps drop seq;
        insert into lab_step_table select * from steps;
        END
        """;
    cluster.on(Host.CTL).within(Duration.ofMinutes(30)).output(ROOT, script.formatted(jobs - 1));
  }
}
