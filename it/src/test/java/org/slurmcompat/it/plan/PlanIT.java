package org.slurmcompat.it.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.matrix.plan.Plan;

class PlanIT {
  private static final Installation OLD = Installation.named("20.11");
  private static final Installation MIDDLE = Installation.named("22.05");
  private static final Installation NEW = Installation.named("24.11");

  /** Debian has no 23.11, so the later stops are left to it/follow-plan. */
  @Test
  void theFirstStopKeepsJobsAndRecordsAndTheSecondCannotBeSkipped() throws IOException {
    // Not a shared cluster, since this site stops processes on its login host by their ids.
    try (Cluster host = Cluster.start(OLD, Spec.DEFAULT);
        AgedSite site = new AgedSite(host)) {
      Rehearsal rehearsal = new Rehearsal(site, System.out::println);
      assertThat(site.with(MIDDLE).run(ALICE, "scontrol show hostnames a").err())
          .contains("CacheGroups");

      Plan plan = rehearsal.plan("24.11");
      assertThat(plan.site().slurmdbd()).isEqualTo(OLD.toString());
      assertThat(plan.site().slurmd()).containsExactly(OLD.toString());
      assertThat(plan.stops()).map(Plan.Stop::release).containsExactly("22.05", "23.11", "24.11");

      rehearsal.follow(plan.stops().get(0));
      assertThat(rehearsal.runTheQueue()).isEqualTo("from-20.11");
      assertThat(site.with(OLD).output(ROOT, "cat /var/backups/slurm-before-22.05/database.sql"))
          .contains("aged_job_table", "ended");

      site.on("slurmdbd").output(ROOT, "systemctl stop slurmdbd");
      String skipping =
          "cd %s; chown slurm: stops/24.11/slurmdbd.conf; SLURM_CONF=$PWD/stops/24.11/slurm.conf systemctl start slurmdbd";
      assertThat(site.with(NEW).run(ROOT, skipping.formatted(AgedSite.HOME)).err())
          .contains("Database schema is too old");
    }
  }

  @Test
  void anOrdinaryUserLearnsFromTheGatewayWhoLeavesTheWindow() throws IOException {
    Cluster cluster = Lab.shared(MIDDLE, Spec.DEFAULT);
    cluster.foreign(OLD).output(ALICE, "squeue");

    String json =
        cluster
            .tools()
            .output(ALICE, "compat plan --to 24.11 --format json --gateway " + Cluster.GATEWAY);
    Plan plan = new ObjectMapper().readValue(json, Plan.class);

    assertThat(plan.site().slurmctld()).isEqualTo(MIDDLE.toString());
    assertThat(plan.stops().get(0).clients())
        .singleElement()
        .satisfies(
            client -> {
              assertThat(client.release()).isEqualTo("20.11");
              assertThat(client.requests()).isPositive();
            });
  }
}
