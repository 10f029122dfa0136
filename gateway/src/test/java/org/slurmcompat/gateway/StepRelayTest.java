package org.slurmcompat.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** The ports, keys and limits of relayed steps. */
class StepRelayTest extends ScriptedSteps {
  @Test
  void aCloudNodesAddressGoesToTheNodeAndNotToTheCommand() throws Exception {
    configure("NodeName=cloud9 State=CLOUD");
    Struct allocation =
        ask(me, new Message("REQUEST_JOB_ALLOCATION_INFO", new Struct().set("job_id", 7)));

    assertThat(allocation.text("alias_list")).isNull();
    assertThat(launch(listener(), listener()).text("alias_list")).isEqualTo("n1:[10.0.0.9]:cloud9");
  }

  @Test
  void aCallbackChangesNoAddressOfAnyJob() throws Exception {
    configure("NodeName=cloud9 State=CLOUD");
    ServerSocket salloc = listener();
    ask(me, allocation(null, salloc));
    Struct claim = new Struct().set("job_id", 7).set("alias_list", "n1:[10.6.6.6]:elsewhere");

    dial(
            (int) last(controller).number("other_port"),
            site.signed(me, CLUSTER, new Message("RESPONSE_RESOURCE_ALLOCATION", claim)).encode())
        .close();

    assertThat(receive(salloc).body().text("alias_list")).isNull();
    assertThat(launch(listener(), listener()).text("alias_list")).isEqualTo("n1:[10.0.0.9]:cloud9");
  }

  @Test
  void aCallbackDoesNotReachTheNextOwnerOfTheCommandsPort() throws Exception {
    ServerSocket srun = listener();
    ask(me, step(me, srun));
    long standIn = last(controller).number("port");
    srun.close();

    try (ServerSocket next =
        new ServerSocket(srun.getLocalPort(), 50, InetAddress.getLoopbackAddress())) {
      assertThat(finish(callBack(standIn, "SRUN_JOB_COMPLETE", new Struct().set("job_id", 7))))
          .isNull();

      try (Socket probed = next.accept()) {
        assertThat(probed.getInputStream().read()).isEqualTo(-1);
      }
      ask(me, step(me, next));
      assertThat(last(controller).number("port")).isNotEqualTo(standIn);
    }
  }

  @Test
  void theLastTasksEndWaitsForItsOutput() throws Exception {
    ServerSocket messages = listener();
    ServerSocket io = listener();
    Struct launch = launch(messages, io);
    int standIn = port(launch, "response_ports");
    callBack(standIn, "RESPONSE_LAUNCH_TASKS", new Struct().set("task_count", 2)).close();
    receive(messages);
    callBack(standIn, "MESSAGE_TASK_EXIT", new Struct().set("task_count", 1)).close();
    assertThat(receive(messages).type()).isEqualTo("MESSAGE_TASK_EXIT");

    finish(callBack(standIn, "MESSAGE_TASK_EXIT", new Struct().set("task_count", 1)));
    try (Socket stepd = dial(port(launch, "io_ports"), greeting(CLUSTER, SIGNATURE));
        Socket srun = io.accept()) {
      srun.getInputStream().skipNBytes(greeting(NEW, SIGNATURE).length);
      callBack(standIn, "SRUN_PING", new Struct()).close();
      assertThat(receive(messages).type()).isEqualTo("SRUN_PING");
      stepd.shutdownOutput();

      assertThat(receive(messages).type()).isEqualTo("MESSAGE_TASK_EXIT");
    }
  }

  @Test
  void tasksWhoseOutputNeverComesAreNotReportedAsASuccess() throws Exception {
    ServerSocket messages = listener();
    int standIn = port(launch(messages, listener()), "response_ports");
    callBack(standIn, "RESPONSE_LAUNCH_TASKS", new Struct().set("task_count", 2)).close();
    receive(messages);

    finish(callBack(standIn, "MESSAGE_TASK_EXIT", new Struct().set("task_count", 2)));

    assertThat(receive(messages).body().text("message")).contains("output is incomplete");
    assertThat(receive(messages).body().asMap())
        .containsEntry("wait_status", 9L)
        .containsEntry("task_ids", List.of(0L, 1L));
  }

  @Test
  void aLaunchWithoutTheControllersCredentialReachesNoNode() throws Exception {
    ServerSocket messages = listener();
    Socket launching = beginLaunch(new Struct().set("signature", "my own"), messages, listener());

    try (Socket told = messages.accept()) {
      assertThat(TestSite.decode(TestSite.read(told)).body().text("message"))
          .contains("--no-allocate");
    }
    assertThat(TestSite.decode(finish(launching)).body().number("return_code")).isEqualTo(2036);
    assertThat(node.received).isEmpty();
  }

  @Test
  void noPortIsOpenedForAnotherUsersListener() throws Exception {
    assertThat(ask(me + 1, step(me + 1, listener())).text("text"))
        .contains("no process of yours listens");
    assertThat(controller.received).isEmpty();
  }

  @Test
  void aStandInEndsWithTheCommandsPort() throws Exception {
    ServerSocket srun = listener();
    ask(me, step(me, srun));
    int standIn = (int) last(controller).number("port");
    new Socket(InetAddress.getLoopbackAddress(), standIn).close();

    srun.close();

    assertThat(standIn).isNotEqualTo(srun.getLocalPort());
    await(() -> !isOpen(standIn));
  }

  @Test
  void aUserGetsAQuarterOfThePortRange() throws Exception {
    configure("SrunPortRange=24001-24040");
    for (int i = 0; i < 10; i++) {
      ask(me, step(me, listener()));
      assertThat(last(controller).number("port")).isBetween(24001L, 24040L);
    }

    assertThat(ask(me, step(me, listener())).text("text")).contains("keeps 10 ports open");
    listeners.get(0).close();
    assertThat(ask(me, step(me, listener())).has("credential")).isTrue();
  }

  @Test
  void aClusterWhoseCredentialsCannotBeReadIsNotAskedForAStep() throws Exception {
    configure("SwitchType=switch/hpe_slingshot");

    assertThat(ask(me, step(me, listener())).text("text")).contains("SwitchType");
    assertThat(controller.received).isEmpty();
  }

  @Test
  void outputPassesOnlyUnderTheWholeKey() throws Exception {
    ServerSocket io = listener();
    int standIn = port(launch(listener(), io), "io_ports");

    for (byte[] wrong :
        List.of(
            greeting(CLUSTER, "MUNGE:another signature:"), greeting(Release.V20_11, SIGNATURE))) {
      try (Socket refused = dial(standIn, wrong)) {
        assertThat(refused.getInputStream().read()).isEqualTo(-1);
      }
    }
    try (Socket stepd = dial(standIn, greeting(CLUSTER, SIGNATURE));
        Socket srun = io.accept()) {
      byte[] expected = greeting(NEW, SIGNATURE);
      assertThat(srun.getInputStream().readNBytes(expected.length)).isEqualTo(expected);
      assertJoined(stepd, srun);
    }
  }

  @Test
  void allOutputArrivesThoughSrunIsSlowAndTheNodeHasLeft() throws Exception {
    ServerSocket io = listener();
    int standIn = port(launch(listener(), io), "io_ports");
    byte[] output = new byte[20 << 20];
    new Random(5).nextBytes(output);

    Socket stepd = dial(standIn, greeting(CLUSTER, SIGNATURE));
    CompletableFuture<Boolean> written =
        CompletableFuture.completedFuture(stepd)
            .thenApplyAsync(
                Futures.checked(
                    socket -> {
                      try (socket) {
                        socket.getOutputStream().write(output);
                      }
                      return true;
                    }));

    try (Socket srun = io.accept()) {
      srun.getInputStream().skipNBytes(greeting(NEW, SIGNATURE).length);
      assertThat(Arrays.mismatch(srun.getInputStream().readAllBytes(), output)).isEqualTo(-1);
    }
    assertThat(written.join()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"25.05.8, V25_05", "25.11.7, V25_11", "26.05.3, V24_11"})
  void anAcceptedSattachIsTranslatedOnlyForNodesThatWouldHang(String cluster, Release spoken)
      throws Exception {
    controller.version = SlurmVersion.parse(cluster);
    node.version = controller.version;
    restart(settings(directory, null, Limits.DEFAULT));
    Struct attach =
        new Struct()
            .set("io_key", "invented")
            .set("response_ports", List.of(listener().getLocalPort()))
            .set("io_ports", List.of(listener().getLocalPort()));

    Frame reply = finish(tellNode(new Message("REQUEST_REATTACH_TASKS", attach)));

    assertThat(reply.header().release()).isEqualTo(NEW);
    assertThat(node.received).extracting(frame -> frame.header().release()).containsExactly(spoken);
  }

  @Test
  void anX11ConnectionBecomesATunnel() throws Exception {
    ServerSocket salloc = listener();
    ask(
        me,
        new Message(
            "REQUEST_RESOURCE_ALLOCATION",
            new Struct()
                .set("user_id", me)
                .set("task_dist", 1)
                .set("other_port", salloc.getLocalPort())));
    Message forward = new Message("SRUN_NET_FORWARD", new Struct().set("target", "localhost"));

    try (Socket stepd =
            dial(
                (int) last(controller).number("other_port"),
                site.signed(0, CLUSTER, forward).encode());
        Socket display = salloc.accept()) {
      Frame passed = TestSite.read(display);
      assertThat(site.credentialOf(passed).uid()).isEqualTo(me);
      assertThat(TestSite.decode(passed).body().text("target")).isEqualTo("localhost");
      display.getOutputStream().write(site.signed(me, NEW, TestSite.returnCode(0)).encode());
      assertThat(TestSite.read(stepd).header().release()).isEqualTo(CLUSTER);
      assertJoined(stepd, display);
    }
  }
}
