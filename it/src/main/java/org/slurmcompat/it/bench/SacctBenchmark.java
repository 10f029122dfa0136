package org.slurmcompat.it.bench;

import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Host;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

/** sacct of 24.11 through the gateway against that of the 22.05 cluster, on 100,000 jobs. */
public final class SacctBenchmark {
  private static final int JOBS = 100_000;
  private static final int TURNS = 3;
  private static final String ALLOCATIONS = "sacct -PnX -S 2020-01-01";

  private SacctBenchmark() {}

  /** Takes another number of jobs. */
  public static void main(String[] arguments) {
    int jobs = arguments.length == 0 ? JOBS : Integer.parseInt(arguments[0]);
    Spec spec =
        Spec.ACCOUNTING.withIn(
            "mariadb.cnf", "innodb_buffer_pool_size=512M", "innodb_log_file_size=96M");
    try (Cluster cluster = Cluster.start(Installation.named("22.05"), spec)) {
      fill(cluster, jobs);
      Map<String, Shell> routes = new LinkedHashMap<>();
      routes.put(Routes.DIRECT, cluster.own());
      routes.put(Routes.GATEWAY, cluster.foreign(Installation.named("24.11")));
      routes.replaceAll((name, shell) -> shell.within(Duration.ofMinutes(30)));
      measure(routes, "with steps", "sacct -Pn -S 2020-01-01", 2 * jobs);
      measure(routes, "-X", ALLOCATIONS, jobs);
      printClientsOwnTime(routes);
      System.out.printf(
          Locale.ROOT, "The gateway held %.0f MB at most%n", cluster.gateway().megabytes("VmHWM"));
    }
  }

  private static void measure(Map<String, Shell> routes, String name, String sacct, int lines) {
    String checked =
        "count=$(%s | wc -l); ((count == %d)) || { echo $count lines >&2; exit 1; }"
            .formatted(sacct, lines);
    InTurn.print(
        "%d lines, %s".formatted(lines, name), InTurn.medians(routes, checked, TURNS, 1), "ms");
  }

  /** The two releases of sacct differ in speed, whatever lies between them and slurmdbd. */
  private static void printClientsOwnTime(Map<String, Shell> routes) {
    String script =
        "TIMEFORMAT='%%U %%S'; { time %s >/dev/null; } 2>&1 | awk '{print ($1 + $2) * 1000}'"
            .formatted(ALLOCATIONS);
    Map<String, Double> millis = new LinkedHashMap<>();
    routes.forEach((name, shell) -> millis.put(name, Double.valueOf(shell.output(ALICE, script))));
    InTurn.print("sacct's own CPU time, -X", millis, "ms");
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
