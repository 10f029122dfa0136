package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Daemon;
import org.slurmcompat.it.lab.Host;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.UserClient;

/**
 * Two clusters of different releases behind one slurmdbd, used by a client of a third. The second
 * is then replaced by one of the first's release, and the two form a federation.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SeveralClustersIT {
  private static final Installation NEAR = Installation.named(System.getProperty("near", "22.05"));
  private static final Installation FAR = Installation.named(System.getProperty("far", "20.11"));
  private static final Installation CLIENT =
      Installation.named(System.getProperty("client", "24.11"));

  private Cluster near;
  private Cluster far;
  private Shell client;

  /** The second cluster comes when the gateway runs already. */
  @BeforeAll
  void start() {
    near = Cluster.start(NEAR, Spec.ACCOUNTING);
    near.gateway().start("--listen", "0.0.0.0:7817");
    client = near.foreign(CLIENT);
    assertThat(client.output(ALICE, "sinfo -h -M all -o %V | sort -u")).isEqualTo("lab");
    far = near.startFar(FAR, Spec.DEFAULT);
  }

  @AfterAll
  void stop() {
    near.close();
  }

  @Test
  @Order(1)
  void commandsReachEachCluster() {
    String job = client.output(ALICE, "sbatch -M far --parsable -H -J distant --wrap true");
    client.output(ALICE, "sbatch -M lab -H -J near --wrap true");
    String id = job.replace(";far", "");
    client.output(ALICE, "scontrol -M far update job=%s comment=changed".formatted(id));
    String listings =
        "squeue %1$s -h -o '%%i %%j %%k %%T'; sinfo %1$s -h -o '%%P %%N %%c'; sshare %1$s -hP -U -o account,user,rawshares";

    assertThat(client.output(ALICE, listings.formatted("-M far")).replace("CLUSTER: far\n", ""))
        .contains("distant changed")
        .isEqualTo(far.own().output(ALICE, listings.formatted("")));
    for (String choice :
        List.of("squeue -M all", "squeue -M far,lab", "SLURM_CLUSTERS=all squeue")) {
      assertThat(client.output(ALICE, choice + " -h -o %j")).contains("distant", "near");
    }
    assertThat(
            client.output(ALICE, "sbatch -M far,lab -p distant --parsable --wrap true 2>/dev/null"))
        .endsWith(";far");
    client.output(
        ALICE,
        "scancel -M all -t pending -u alice; sdiag -M far; sprio -M far; strigger -M far --get");
    assertThat(far.own().output(ALICE, "squeue -h -n distant")).isEmpty();
    assertThat(near.own().output(ALICE, "squeue -h")).isEmpty();
  }

  @Test
  @Order(2)
  void sacctmgrListsTheRealControllers() {
    String listing = "sacctmgr -nP show cluster format=cluster,controlhost,controlport";
    assertThat(client.output(ALICE, listing))
        .contains(Host.FAR.ipv4())
        .isEqualTo(near.own().output(ALICE, listing));
  }

  /**
   * Both clusters have a node n2, whose host is f2 in the second. A node signals a shell's children
   * first, so the shell with the trap must outlive them.
   */
  @Test
  @Order(3)
  void stepsRunOnTheOtherCluster() {
    String script =
        """
        srun -Q -M far -N2 hostname | sort
        salloc -Q -M far -w n2 srun hostname 2>/dev/null
        srun -Q -w n2 hostname
        srun -Q -M far -w n2 sh -c 'trap "echo signalled; exit" USR1; echo up; for _ in $(seq 600); do sleep 0.1; done' >signalled 2>/dev/null &
        until grep -qs up signalled; do sleep 0.1; done
        kill -USR1 $!; wait $! || true
        tail -n1 signalled
        rm signalled
        """;
    String configless =
        """
        unshare --mount sh -ec 'mount -t tmpfs tmpfs /etc/slurm; exec "$@"' - \
          /opt/lab/enter login alice PATH="$PATH" SLURM_CONF_SERVER=%s -- \
          env -u SLURM_CONF srun -Q -M far -w f1 hostname
        """
            .formatted(Cluster.GATEWAY);
    near.tools().output(ROOT, Cluster.configure(CLIENT));

    for (Shell shell :
        List.of(
            client, near.foreign(FAR), UserClient.throughPersonalGateway(near, CLIENT, ALICE))) {
      assertThat(shell.output(ALICE, script).lines())
          .containsExactly("f1", "f2", "f2", "n2", "signalled");
    }
    assertThat(client.output(ROOT, configless)).isEqualTo("f1");
    far.own().await(ALICE, "squeue -h", "");
  }

  @Test
  @Order(4)
  void wrappedCommandsStayOnTheClusterOfTheirAllocation() {
    Shell user = UserClient.shell(near, CLIENT);
    user.output(BOB, "compat wrap --into wrapped " + UserClient.commands(near, CLIENT));

    assertThat(
            user.output(
                BOB, "PATH=~/wrapped:$PATH; salloc -Q -M far -w f1 srun hostname 2>/dev/null"))
        .isEqualTo("f1");
  }

  @Test
  @Order(5)
  void aNewGatewayKnowsTheAddressesThatTheLastGaveOut() {
    String printed =
        "salloc -Q -M far -w f1 sh -c 'touch granted; until [ -e go ]; do sleep 0.1; done; srun hostname'";
    CompletableFuture<Result> session = client.start(ALICE, printed);
    client.await(ALICE, "ls granted", "granted");
    near.gateway().kill();
    near.gateway().start("--listen", "0.0.0.0:7817");
    client.output(ALICE, "touch go");

    assertThat(session.join().out()).as("%s", session.join()).isEqualTo("f1\n");
    far.own().await(ALICE, "squeue -h", "");
  }

  @Test
  @Order(6)
  void aCommandOnAnotherHostReachesTheOtherCluster() {
    String script =
        """
        compat client-config --release %s --slurm-conf /etc/slurm/slurm.conf --gateway %s:7817 >remote.conf
        """
            .formatted(NEAR.release(), Host.LOGIN.ipv4());
    near.tools().output(ALICE, script);

    assertThat(
            near.on(Host.N1)
                .output(ALICE, "SLURM_CONF=~/remote.conf sinfo -M far -h -p distant -o %N"))
        .contains("f1");
  }

  @Test
  @Order(7)
  void aSilentClusterHoldsUpNoOther() {
    Daemon controller = far.daemon("slurmctld", Host.FAR);
    controller.signal("STOP");
    CompletableFuture<Result> held = client.start(ALICE, "sinfo -M far -h -o %N");
    assertThat(client.output(ALICE, "sinfo -M lab -h -o %N")).contains("n[1-2]");
    assertThat(held).isNotDone();

    controller.kill();
    assertThat(held.join().err()).isNotEmpty();
    assertThat(near.tools().output(ALICE, "compat status --gateway " + Cluster.GATEWAY))
        .contains("Cluster     far: ");
  }

  @Test
  @Order(8)
  void anUpgradedClusterIsNoticed() {
    far.close();
    near.own().await(ROOT, "ip -o link | grep -c to-f || true", "0");
    far = near.startFar(NEAR, Spec.DEFAULT);

    assertThat(client.output(ALICE, "srun -Q -M far -w f1 srun --version"))
        .endsWith(NEAR.toString());
  }

  @Test
  @Order(9)
  void aFederationRunsJobsOnItsOtherMember() {
    near.own()
        .output(
            ROOT,
            "sacctmgr -i add federation both clusters=lab,far; scontrol update partition=main state=down");
    near.own().await(ROOT, "scontrol show federation | grep -c 'Yes/Yes Synced:Yes'", "1");
    String sibling = client.output(ALICE, "sbatch --parsable -J sibling --wrap 'sleep 600'");
    String origin =
        client
            .output(ALICE, "sbatch --parsable -M far -H -J origin --wrap true")
            .replace(";far", "");
    far.own().await(ALICE, "squeue --local -h -n sibling -o %T", "RUNNING");
    // The job's origin hears of the start later, and lists its own copy until then.
    near.own().await(ALICE, "squeue --federation -h -n sibling -o %T", "RUNNING");

    for (String scope :
        List.of("--federation", "--sibling", "--local", "--federation -a -t all -n sibling")) {
      String listing =
          "squeue %s -h -O jobid,name,state,cluster,origin,siblingsviable,nodelist | sort"
              .formatted(scope);
      assertThat(client.output(ALICE, listing))
          .as(scope)
          .isEqualTo(near.own().output(ALICE, listing));
    }
    assertThat(client.output(ALICE, "squeue --federation -h -o '%j %N'"))
        .contains("sibling f1", "origin");
    for (Shell shell :
        List.of(
            client, near.foreign(FAR), UserClient.throughPersonalGateway(near, CLIENT, ALICE))) {
      String name = "n" + System.identityHashCode(shell);
      shell.output(ALICE, "scontrol update job=%s name=%s".formatted(origin, name));
      assertThat(far.own().output(ALICE, "squeue --local -h -o %j -j " + origin)).isEqualTo(name);
      assertThat(shell.output(ALICE, "scontrol show job " + sibling)).contains("NodeList=f1");
      assertThat(
              shell.output(ALICE, "srun -Q hostname; salloc -Q srun hostname 2>/dev/null").lines())
          .containsExactly("f1", "f1");
    }
    client.output(ALICE, "scancel %s %s".formatted(sibling, origin));
    far.own().await(ALICE, "squeue --local -h", "");
  }
}
