package org.slurmcompat.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.steps.IoGreeting;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.NodeAliases;

/** A gateway between a scripted srun and scripted daemons. */
abstract class ScriptedSteps extends RunningGateway {
  static final Release CLUSTER = Release.V22_05;
  static final long NO_VAL = 0xfffffffeL;
  static final String SIGNATURE = "MUNGE:the controller's signature:";

  final List<ServerSocket> listeners = new ArrayList<>();
  final Struct credential =
      new Struct().set("job_id", 7).set("job_comment", "signed").set("signature", SIGNATURE);
  ScriptedController node;
  long me;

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

  static void assertJoined(Socket one, Socket other) throws IOException {
    one.getOutputStream().write(1);
    assertThat(other.getInputStream().read()).isEqualTo(1);
    other.getOutputStream().write(2);
    assertThat(one.getInputStream().read()).isEqualTo(2);
    one.shutdownOutput();
    assertThat(other.getInputStream().read()).isEqualTo(-1);
  }

  void configure(String... lines) throws IOException {
    site.configure(
        controller.port(),
        "SlurmctldHost=ctl(127.0.0.1)",
        "NodeName=n1 NodeAddr=127.0.0.1 Port=" + node.port(),
        String.join("\n", lines));
    gateway.reload();
  }

  /** The launch as the node got it. */
  Struct launch(ServerSocket messages, ServerSocket io) throws IOException {
    Struct envelope = ask(me, step(me, listener())).struct("credential");
    assertThat(
            TestSite.decode(finish(beginLaunch(envelope, messages, io)))
                .body()
                .number("return_code"))
        .isZero();
    assertThat(last(node).struct("credential").text("job_comment")).isEqualTo("signed");
    return last(node);
  }

  Socket beginLaunch(Struct shown, ServerSocket messages, ServerSocket io) throws IOException {
    Struct launch =
        new Struct()
            .set("job_id", 7)
            .set("task_count", 2)
            .set("task_dist", 1)
            .set("mpi_plugin_id", NO_VAL)
            .set("credential", shown)
            .set("response_ports", List.of(messages.getLocalPort()))
            .set("io_ports", List.of(io.getLocalPort()));
    return tellNode(new Message("REQUEST_LAUNCH_TASKS", launch));
  }

  /** What comes next to a port of the command, which answers with success. */
  Message receive(ServerSocket port) throws IOException {
    try (Socket socket = port.accept()) {
      Frame frame = TestSite.read(socket);
      socket.getOutputStream().write(site.signed(me, NEW, TestSite.returnCode(0)).encode());
      return TestSite.decode(frame);
    }
  }

  /** A daemon's message to a stand-in. */
  Socket callBack(long port, String type, Struct body) throws IOException {
    return dial((int) port, site.signed(0, CLUSTER, new Message(type, body)).encode());
  }

  Message allocation(ServerSocket grant, ServerSocket messages) {
    return new Message(
        "REQUEST_RESOURCE_ALLOCATION",
        new Struct()
            .set("user_id", me)
            .set("name", "mine")
            .set("alloc_sid", 77)
            .set("task_dist", 1)
            .set("alloc_resp_port", grant == null ? 0 : grant.getLocalPort())
            .set("other_port", messages == null ? 0 : messages.getLocalPort()));
  }

  Socket tellNode(Message message) throws IOException {
    Socket socket =
        new Socket(
            new NodeAliases().addressOf("n1"), NodeAliases.port(gateway.address().getPort()));
    socket.getOutputStream().write(site.signed(me, NEW, message).encode());
    return socket;
  }

  static Message step(long uid, ServerSocket port) {
    return new Message(
        "REQUEST_JOB_STEP_CREATE",
        new Struct().set("user_id", uid).set("task_dist", 1).set("port", port.getLocalPort()));
  }

  static byte[] greeting(Release release, String key) {
    return IoGreeting.decode(ByteBuffer.allocate(22).putInt(10, 1).array()).encode(release, key);
  }

  static Struct last(ScriptedController daemon) {
    return daemon.received.stream()
        .map(TestSite::decode)
        .filter(message -> !message.type().startsWith("REQUEST_NODE_INFO"))
        .reduce((earlier, later) -> later)
        .orElseThrow()
        .body();
  }

  static int port(Struct launch, String field) {
    return ((Number) launch.list(field).get(0)).intValue();
  }

  ServerSocket listener() throws IOException {
    ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    listener.setSoTimeout(60_000);
    listeners.add(listener);
    return listener;
  }

  static Socket dial(int port, byte[] first) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(60_000);
    socket.getOutputStream().write(first);
    return socket;
  }

  /** Tries to take the port, so that no later owner of it is disturbed. */
  static boolean isOpen(int port) {
    try {
      new ServerSocket(port).close();
      return false;
    } catch (IOException taken) {
      return true;
    }
  }
}
