package org.slurmcompat.it.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Host;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.User;
import org.slurmcompat.matrix.Release;

/** Whom launches and callbacks reach when nodes move and ports change hands. */
class AddressesIT {
  /** Later nodes take the addresses from the credential, and not from the launch. */
  private static final Release CLUSTER = Release.V20_11;

  private static Cluster cluster;
  private static Shell client;

  /** The host n2 serves a cloud node, whose address only the controller knows. */
  @BeforeAll
  static void start() {
    Spec spec =
        Spec.DEFAULT.with(
            "TopologyPlugin=",
            "NodeName=cloud9 CPUs=2 RealMemory=1000 State=CLOUD Gres=gpu:a100:2,gpu:t4:2,fpga:2",
            "PartitionName=sky Nodes=n1,cloud9",
            "SlurmdDebug=debug3",
            "SuspendTime=3600",
            "SuspendProgram=/bin/true",
            "ResumeProgram=/bin/true");
    cluster = Cluster.start(Installation.named(CLUSTER.toString()), spec);
    client = cluster.foreign(Installation.named("24.11"));
    cluster.daemon("slurmd", Host.N2).stop();
    cluster
        .own()
        .output(
            ROOT,
            "scontrol update nodename=cloud9 nodeaddr=%s nodehostname=cloud9"
                .formatted(Host.N2.ipv4()));
    cluster.daemon("slurmd", Host.N2).start("-N", "cloud9");
    cluster.own().await(ROOT, "sinfo -h -n cloud9 -p sky -o %t", "idle");
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void oneUserCannotChangeTheAddressesOfAnothersCloudNodes() throws IOException {
    String step = "srun -N2 printenv SLURMD_NODENAME | sort";
    CompletableFuture<Result> alices =
        client.start(
            ALICE,
            "salloc -Q -p sky -N2 bash -c "
                + Shell.quote(
                    "echo $SLURM_JOB_ID >/tmp/job; until [ -e /tmp/go ]; do sleep 0.1; done; "
                        + step));
    cluster.own().await(ROOT, "wc -w </tmp/job", "1");
    CompletableFuture<Result> bobs =
        client.start(
            BOB,
            "srun -p sky -w n1 sh -c 'echo $SLURM_SRUN_COMM_PORT >port; until [ -e go ]; do sleep 0.1; done'");
    cluster.own().await(BOB, "wc -w <port", "1");

    long job = Long.parseLong(cluster.own().output(ROOT, "cat /tmp/job"));
    send(
        BOB,
        "$(<port)",
        new Message(
            "RESPONSE_RESOURCE_ALLOCATION",
            new Struct().set("job_id", job).set("alias_list", "cloud9:[127.0.0.9]:bobs")));
    cluster.own().output(BOB, "touch go /tmp/go");

    assertThat(bobs.join().err()).as("the message came through").contains("spurious message");
    assertThat(alices.join().out().lines()).as(alices.join().err()).containsExactly("cloud9", "n1");
    // Nodes whose launch names cloud addresses form no tree. StepRelayTest shows which it names.
    assertThat(cluster.daemon("slurmd", Host.N1).log()).contains("rank 1 (n1), parent rank -1");
  }

  @Test
  void aCallbackForAKilledCommandDoesNotReachTheNextOwnerOfItsPort() {
    CompletableFuture<Result> salloc = client.start(ALICE, "exec salloc --hold -J killed true");
    cluster.own().await(ROOT, "squeue -h -n killed -o %T", "PENDING");
    String script =
        """
        listening=$(ss -Hltnp | grep '"salloc"')
        kill -KILL $(grep -om1 'pid=[0-9]*' <<<"$listening" | cut -d= -f2)
        while ss -Hltnp | grep -q '"salloc"'; do :; done
        cd /home/bob; : >caught; chown bob caught
        for port in $(awk '{sub(/.*:/, "", $4); print $4}' <<<"$listening"); do
          setpriv --reuid bob --regid bob --clear-groups timeout 3 socat -u TCP-LISTEN:$port,reuseaddr,fork OPEN:caught,append &
          until [ -n "$(ss -Hltn "sport = :$port")" ]; do :; done
        done
        scancel -n killed
        wait
        wc -c <caught
        """;

    assertThat(client.output(ROOT, script)).isEqualTo("0");
    assertThat(salloc.join().exit()).isNotZero();
  }

  /** Sends a message to a port of the login host, under that user's own credential. */
  private static void send(User user, String port, Message message) throws IOException {
    byte[] body = message.encode(CLUSTER);
    Header header =
        Header.of(CLUSTER, Layouts.shipped().messageNumber(message.type(), CLUSTER), body.length);
    Frame frame =
        new Frame(header, new AuthBlock.Munge(cluster.own().output(user, "munge -n") + "\n"), body);
    Files.write(cluster.directory().resolve("message"), frame.encode());
    cluster
        .own()
        .output(user, "socat -t 60 - TCP:127.0.0.1:%s,shut-none </lab/message".formatted(port));
  }
}
