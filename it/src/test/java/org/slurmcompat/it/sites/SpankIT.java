package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import org.junit.jupiter.api.AfterEach;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Poll;
import org.slurmcompat.it.lab.Programs;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;

/** A site that requires the SPANK plugin of it/lab/greeting.c. */
class SpankIT {
  private static final String GREETINGS =
      """
      show='env | grep ^GREETING | sort | paste -sd,'
      srun --greeting='to the step' --loudly sh -c "$show"
      salloc -Q --greeting=allocated srun sh -c "$show"
      : >greeted
      printf '#!/bin/sh\\n#SBATCH --greeting="in: a=file"\\n%s\\nsrun sh -c "%s"\\necho end\\n' "$show" "$show" |
        sbatch -Q -o greeted
      until grep -qx end greeted; do sleep 0.1; done
      cat greeted
      """;

  private Cluster cluster;

  private void requirePlugin(Pair pair) {
    cluster = pair.cluster();
    // The gateway starts on first use.
    pair.foreign();
    cluster
        .own()
        .output(
            ROOT,
            "echo required %s on-the-node >/etc/slurm/plugstack.conf"
                .formatted(Programs.compileGreeting(pair.controller(), cluster)));
    reloadGateway();
  }

  private void reloadGateway() {
    int logged = cluster.gateway().log().length();
    cluster.gateway().signal("HUP");
    Poll.until(
        "a reload",
        () -> cluster.gateway().log().substring(logged),
        log -> log.contains("reloaded"));
  }

  @AfterEach
  void removePlugin() {
    cluster.own().output(ROOT, "rm -f /etc/slurm/plugstack*.conf");
    reloadGateway();
    cluster.cancelAllJobs();
  }

  @EachPair(byDefault = "24.11:22.05,20.11:24.11")
  void aBuildForTheClientGetsItsOptionsToTheTask(Pair pair) {
    requirePlugin(pair);
    cluster
        .own()
        .output(
            ALICE,
            "mkdir -p stacks; echo required %s >stacks/plugstack-%s.conf"
                .formatted(
                    Programs.compileGreeting(pair.client(), cluster), pair.client().release()));
    Result configured = configure(pair, "--plugstacks stacks");

    assertThat(configured.err()).isEmpty();
    assertThat(clientOf(pair, configured).output(ALICE, GREETINGS))
        .startsWith(
            "GREETING=to the step,GREETING_COMMAND=to the step,GREETING_LOUDLY=1,GREETING_NODE=on-the-node")
        .contains("GREETING=allocated", "GREETING=in: a=file")
        .isEqualTo(cluster.own().output(ALICE, GREETINGS));
  }

  @EachPair(byDefault = "24.11:22.05", clients = "20.02..")
  void theAdministratorsStackIsServedToAClientWithoutFiles(Pair pair) {
    requirePlugin(pair);
    String script =
        """
        echo required %s >/etc/slurm/plugstack-%s.conf
        unshare --mount sh -ec 'mount -t tmpfs tmpfs /etc/slurm; exec "$@"' - \
          /opt/lab/enter login alice PATH="$PATH" SLURM_CONF_SERVER=%s -- \
          env -u SLURM_CONF srun --greeting=served printenv GREETING
        """
            .formatted(
                Programs.compileGreeting(pair.client(), cluster),
                pair.client().release(),
                Cluster.GATEWAY);

    assertThat(pair.foreign().output(ROOT, script)).isEqualTo("served");
  }

  @EachPair(byDefault = "22.05:24.11", besideJava = true)
  void withoutOneJobsRunAndTheUserIsTold(Pair pair) {
    requirePlugin(pair);
    String lack = "required SPANK plugin /lab/greeting-%s.so".formatted(pair.controller());
    Result configured = configure(pair, "");
    Shell client = clientOf(pair, configured);

    assertThat(configured.err()).contains(lack);
    assertThat(client.output(ALICE, "srun printenv GREETING_NODE")).isEqualTo("on-the-node");
    assertThat(client.run(ALICE, "srun --greeting=lost true").err()).contains("unrecognized");
    assertThat(client.output(ALICE, "compat check")).contains("site.spank", lack);
  }

  private Result configure(Pair pair, String options) {
    Result result =
        cluster
            .tools()
            .run(
                ALICE,
                "compat client-config --release %s --gateway %s --into $(mktemp -dp ~) %s"
                    .formatted(pair.client().release(), Cluster.GATEWAY, options));
    assertThat(result.exit()).as(result.err()).isZero();
    return result;
  }

  private Shell clientOf(Pair pair, Result configured) {
    return cluster.direct(pair.client()).with("SLURM_CONF", configured.out().strip());
  }
}
