package org.slurmcompat.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.conf.NodeAliases;

/** What a scripted node gets from the newest client, where the lab has no such cluster. */
class NodeRequestsTest extends RunningGateway {
  private static final Release CLIENT = Release.V26_05;

  private ScriptedController node;
  private long me;

  @BeforeEach
  void addANode() throws Exception {
    me = (int) Files.getAttribute(directory, "unix:uid");
    node = new ScriptedController(site, "127.0.0.1", 0);
    site.configure(
        controller.port(),
        "SlurmctldHost=ctl(127.0.0.1)",
        "NodeName=n1 NodeAddr=127.0.0.1 Port=" + node.port());
    Message granted =
        new Message(
            "RESPONSE_JOB_STEP_CREATE",
            new Struct().set("credential", new Struct().set("signature", "MUNGE:signed:")));
    controller.script =
        request ->
            controller.reply(
                request,
                TestSite.decode(request).type().equals("REQUEST_JOB_STEP_CREATE")
                    ? granted
                    : TestSite.returnCode(0));
  }

  @AfterEach
  void closeTheNode() throws IOException {
    node.close();
  }

  @ParameterizedTest
  @CsvSource({
    "25.05.0, 0x408, 0x208",
    "25.05.1, 0x408, 0x208",
    "25.05.1, 0x008, 0x008",
    "25.05.2, 0x408, 0x408",
    "25.11.0, 0x408, 0x408"
  })
  void waitForChildrenHasTheBitOfTheClustersVersion(String cluster, long sent, long received)
      throws Exception {
    runOn(cluster);
    try (ServerSocket srun = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      Struct step =
          new Struct().set("user_id", me).set("task_dist", 1).set("port", srun.getLocalPort());
      Message granted =
          TestSite.decode(
              send(site.signed(me, CLIENT, new Message("REQUEST_JOB_STEP_CREATE", step))));

      askNode(
          new Message(
              "REQUEST_LAUNCH_TASKS",
              new Struct()
                  .set("task_dist", 1)
                  .set("mpi_plugin_id", 0xfffffffeL)
                  .set("flags", sent)
                  .set("credential", granted.body().struct("credential"))
                  .set("response_ports", List.of(srun.getLocalPort()))
                  .set("io_ports", List.of(srun.getLocalPort()))));
    }

    assertThat(node.received)
        .extracting(frame -> TestSite.decode(frame).body().number("flags"))
        .containsExactly(received);
  }

  @Test
  void aQuestionThatFailsGetsTheReasonInItsAnswer() throws Exception {
    runOn("22.05.8");
    node.script =
        request -> node.reply(request, new Message("RESPONSE_BATCH_SCRIPT", new Struct()));

    assertThat(askNode(new Message("REQUEST_DAEMON_STATUS", new Struct())).text("text"))
        .contains("does not pass on RESPONSE_BATCH_SCRIPT");
  }

  @Test
  void theTextOfANodesErrorReachesTheCommand() throws Exception {
    runOn("22.05.8");
    Struct error = new Struct().set("return_code", 22).set("text", "Entire node must be allocated");
    node.script = request -> node.reply(request, new Message("RESPONSE_SLURM_RC_MSG", error));

    assertThat(askNode(new Message("REQUEST_DAEMON_STATUS", new Struct())).text("text"))
        .isEqualTo(error.text("text"));
  }

  @Test
  void swaitReadsWhyItIsRefused() throws Exception {
    runOn("24.11.5");

    assertThat(
            askNode(site.signed(me, CLIENT, "REQUEST_STEPS_DRAINED_SUBSCRIBE", new byte[0]))
                .text("text"))
        .startsWith("swait is refused across releases. It waits on a job's step manager");
    assertThat(node.received).isEmpty();
  }

  private void runOn(String cluster) throws Exception {
    controller.version = SlurmVersion.parse(cluster);
    node.version = controller.version;
    restart(settings(directory, null, Limits.DEFAULT));
  }

  private Struct askNode(Message message) throws IOException {
    return askNode(site.signed(me, CLIENT, message));
  }

  private Struct askNode(Frame request) throws IOException {
    Socket socket =
        new Socket(
            new NodeAliases().addressOf("n1"), NodeAliases.port(gateway.address().getPort()));
    socket.getOutputStream().write(request.encode());
    return TestSite.decode(finish(socket)).body();
  }
}
