package org.slurmcompat.it.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.UserClient;
import org.slurmcompat.it.programs.Conda;

/** The diagnosis of a client that a user has brought along, with no site gateway. */
class UsersClientIT {
  private static final String CHECK = "compat check --format json --timeout 60";

  /** That of PersonalIT, on whose cluster no site gateway runs. */
  private final Cluster cluster =
      Lab.shared(Installation.named("22.05"), Spec.ACCOUNTING.with("MinJobAge=3601"));

  @AfterEach
  void stopGateways() {
    cluster.tools().output(ALICE, "compat stop");
  }

  /** Its srun cannot even tell its version, and its munge looks for a socket in conda's prefix. */
  @Test
  void condasSlurmLacksTheMungePlugin() throws IOException {
    String bin =
        Conda.install(cluster, "conda-slurm", List.of("--no-deps", "slurm=22.05.9", "munge"))
            + "/bin";
    Shell conda = cluster.tools().with("PATH", bin + ":/usr/local/bin:/usr/bin:/bin");
    assertThat(conda.run(ALICE, "munge -n").err()).contains("/lab/conda-slurm/var/run/munge");
    conda.output(ALICE, "compat wrap --into ~/conda-wrapped " + bin);

    for (String command : List.of("compat run -- srun hostname", "~/conda-wrapped/squeue")) {
      Result result = conda.run(ALICE, command);
      assertThat(result.exit()).as(command).isEqualTo(2);
      assertThat(result.err())
          .startsWith("compat: %s: this Slurm has no auth/munge plugin".formatted(bin))
          .contains("built with MUNGE")
          .doesNotContain("--release")
          .hasLineCount(1);
    }
    JsonNode report = report(conda, CHECK, 1);
    assertThat(report.findValuesAsText("rule")).containsExactly("live.munge-plugin");
    assertThat(report.at("/summary/controller").asText()).isEqualTo("22.05.8");
    assertThat(report.toString()).doesNotContain("compat run");
  }

  @Test
  void aNewerClientIsCompatibleUnderRunUnderWrappersAndInAJob() throws IOException {
    Installation newer = Installation.named("24.11");
    Shell client = UserClient.shell(cluster, newer);
    client.output(ALICE, "compat wrap --into ~/checked " + UserClient.commands(cluster, newer));

    for (String way : List.of("compat run --", "PATH=~/checked:$PATH", "~/checked/srun")) {
      JsonNode report = report(client, way + " " + CHECK, 0);
      assertThat(report.get("findings")).as(way).isEmpty();
      assertThat(report.at("/summary/commands").asText()).isEqualTo(newer.toString());
      assertThat(report.at("/summary/controller").asText()).isEqualTo("22.05.8");
      assertThat(report.at("/summary/throughGateway").asBoolean()).as(way).isTrue();
    }

    JsonNode report =
        report(client, "compat run -- sh -c 'compat stop >&2; %s'".formatted(CHECK), 1);
    assertThat(report.findValuesAsText("rule")).containsExactly("live.controller-down");
    assertThat(report.toString()).contains("The controller is up").doesNotContain("compat run");
  }

  @Test
  void aStrayCommandOfAnotherReleaseIsNotSentToCompatRunAgain() throws IOException {
    String newer = UserClient.commands(cluster, Installation.named("24.11"));
    cluster.tools().output(ALICE, "mkdir -p stray; ln -sf %s/sbatch stray".formatted(newer));

    JsonNode report = report(cluster.tools(), "PATH=~/stray:$PATH compat run -- " + CHECK, 1);

    assertThat(report.findValuesAsText("rule"))
        .containsExactly("window.client-newer", "live.mixed-clients");
    assertThat(report.toString()).contains("compat wrap").doesNotContain("compat run");
  }

  private static JsonNode report(Shell shell, String command, int exit) throws IOException {
    Result result = shell.run(ALICE, command);
    assertThat(result.exit()).as("%s:%n%s%s", command, result.out(), result.err()).isEqualTo(exit);
    return new ObjectMapper().readTree(result.out());
  }
}
