package org.slurmcompat.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.steps.IoGreeting;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.conf.NodeAliases;

/** The gateway between a scripted srun and scripted daemons: its ports, its keys and its limits. */
class StepRelayTest extends RunningGateway {
  private static final Release CLUSTER = Release.V22_05;
  private static final long NO_VAL = 0xfffffffeL;
  private static final String SIGNATURE = "MUNGE:the controller's signature:";

  private final List<ServerSocket> listeners = new ArrayList<>();
  private final Struct credential =
      new Struct().set("job_id", 7).set("job_comment", "signed").set("signature", SIGNATURE);
  private ScriptedController node;
  private long me;

  @BeforeEach
  void addANode() throws Exception {
    me = (int) Files.getAttribute(directory, "unix:uid");
    node = new ScriptedController(site, "127.0.0.1", 0);
    configure();
    controller.script =
        request ->
            controller.reply(
                request,
                switch (TestSite.decode(request).type()) {
                  case "REQUEST_JOB_STEP_CREATE" ->
                      new Message(
                          "RESPONSE_JOB_STEP_CREATE", new Struct().set("credential", credential));
                  case "REQUEST_RESOURCE_ALLOCATION", "REQUEST_JOB_ALLOCATION_INFO" ->
                      new Message(
                          "RESPONSE_RESOURCE_ALLOCATION",
                          new Struct().set("job_id", 7).set("alias_list", "n1:[10.0.0.9]:cloud9"));
                  default -> TestSite.returnCode(0);
                });
  }

  @AfterEach
  void closeAll() throws IOException {
    node.close();
    for (ServerSocket listener : listeners) {
      listener.close();
    }
  }

  @Test
  void aCloudNodesAddressGoesToTheNodeAndNotToTheCommand() throws Exception {
    Struct allocation =
        ask(me, new Message("REQUEST_JOB_ALLOCATION_INFO", new Struct().set("job_id", 7)));

    assertThat(allocation.text("alias_list")).isNull();
    assertThat(launch(listener(), listener()).text("alias_list")).isEqualTo("n1:[10.0.0.9]:cloud9");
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

  @ParameterizedTest
  @CsvSource({"SwitchType=switch/hpe_slingshot, SwitchType", "CredType=cred/slurm, cred/munge"})
  void aClusterWhoseCredentialsCannotBeReadIsNotAskedForAStep(String line, String reason)
      throws Exception {
    configure(line);

    assertThat(ask(me, step(me, listener())).text("text")).contains(reason);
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

  private static void assertJoined(Socket one, Socket other) throws IOException {
    one.getOutputStream().write(1);
    assertThat(other.getInputStream().read()).isEqualTo(1);
    other.getOutputStream().write(2);
    assertThat(one.getInputStream().read()).isEqualTo(2);
    one.shutdownOutput();
    assertThat(other.getInputStream().read()).isEqualTo(-1);
  }

  private void configure(String... lines) throws IOException {
    site.configure(
        controller.port(),
        "SlurmctldHost=ctl(127.0.0.1)",
        "NodeName=n1 NodeAddr=127.0.0.1 Port=" + node.port(),
        String.join("\n", lines));
    gateway.reload();
  }

  /** The launch as the node got it. */
  private Struct launch(ServerSocket messages, ServerSocket io) throws IOException {
    Struct envelope = ask(me, step(me, listener())).struct("credential");
    assertThat(
            TestSite.decode(finish(beginLaunch(envelope, messages, io)))
                .body()
                .number("return_code"))
        .isZero();
    assertThat(last(node).struct("credential").text("job_comment")).isEqualTo("signed");
    return last(node);
  }

  private Socket beginLaunch(Struct shown, ServerSocket messages, ServerSocket io)
      throws IOException {
    Struct launch =
        new Struct()
            .set("job_id", 7)
            .set("task_dist", 1)
            .set("mpi_plugin_id", NO_VAL)
            .set("credential", shown)
            .set("response_ports", List.of(messages.getLocalPort()))
            .set("io_ports", List.of(io.getLocalPort()));
    return tellNode(new Message("REQUEST_LAUNCH_TASKS", launch));
  }

  private Socket tellNode(Message message) throws IOException {
    Socket socket =
        new Socket(
            new NodeAliases().addressOf("n1"), NodeAliases.port(gateway.address().getPort()));
    socket.getOutputStream().write(site.signed(me, NEW, message).encode());
    return socket;
  }

  private static Message step(long uid, ServerSocket port) {
    return new Message(
        "REQUEST_JOB_STEP_CREATE",
        new Struct().set("user_id", uid).set("task_dist", 1).set("port", port.getLocalPort()));
  }

  private static byte[] greeting(Release release, String key) {
    return IoGreeting.decode(new byte[22]).encode(release, key);
  }

  private static Struct last(ScriptedController daemon) {
    return daemon.received.stream()
        .map(TestSite::decode)
        .filter(message -> !message.type().equals("REQUEST_NODE_INFO"))
        .reduce((earlier, later) -> later)
        .orElseThrow()
        .body();
  }

  private static int port(Struct launch, String field) {
    return ((Number) launch.list(field).get(0)).intValue();
  }

  private ServerSocket listener() throws IOException {
    ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    listener.setSoTimeout(60_000);
    listeners.add(listener);
    return listener;
  }

  private static Socket dial(int port, byte[] first) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(60_000);
    socket.getOutputStream().write(first);
    return socket;
  }

  /** Tries to take the port, so that no later owner of it is disturbed. */
  private static boolean isOpen(int port) {
    try {
      new ServerSocket(port).close();
      return false;
    } catch (IOException taken) {
      return true;
    }
  }
}
