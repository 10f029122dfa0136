package org.slurmcompat.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Limits;

/** The moments of a restart that a live test cannot choose. */
class RestartTest extends ScriptedSteps {
  private static final long RUNNING = 1;

  private List<Long> completedJobs() {
    return controller.received.stream()
        .map(TestSite::decode)
        .filter(message -> message.type().equals("REQUEST_COMPLETE_JOB_ALLOCATION"))
        .map(message -> message.body().number("job_id"))
        .toList();
  }

  private Struct job(long id, long secondsAgo) {
    return new Struct()
        .set("job_id", id)
        .set("user_id", me)
        .set("name", "mine")
        .set("alloc_sid", 77)
        .set("job_state", RUNNING)
        .set("submit_time", Instant.now().getEpochSecond() - secondsAgo);
  }

  private void controllerHolds(Struct... jobs) {
    controller.script =
        request ->
            controller.reply(
                request,
                TestSite.decode(request).type().contains("_INFO")
                    ? new Message(
                        "RESPONSE_JOB_INFO",
                        new Struct()
                            .set("last_update", Instant.now().getEpochSecond())
                            .set("jobs", List.of(jobs)))
                    : TestSite.returnCode(0));
  }

  private void crashAndStart() throws Exception {
    restart(successor(false, null));
  }

  private void awaitNothingCarried() throws Exception {
    await(() -> status().load().carried() == 0);
  }

  @Test
  void aJobWhoseAnswerWasLostIsFoundAndReleasedAsItsUser() throws Exception {
    CountDownLatch never = new CountDownLatch(1);
    controller.script =
        request -> {
          never.await();
          return null;
        };
    ServerSocket srun = listener();
    Socket asking = begin(site.signed(me, NEW, allocation(null, srun)).encode());
    await(() -> !controller.received.isEmpty());
    controllerHolds(
        job(3, 600),
        job(4, 0),
        job(5, 0).set("alloc_sid", 78),
        job(6, 0).set("batch_flag", 1),
        job(7, 0).set("name", "other"));

    crashAndStart();
    never.countDown();
    asking.close();
    srun.close();

    awaitNothingCarried();
    assertThat(completedJobs()).containsExactly(4L);
    assertThat(site.credentialOf(controller.received.get(controller.received.size() - 1)).uid())
        .isEqualTo(me);
  }

  @Test
  void aJobThatOnlyHasTheNumberOfTheNotedOneIsLeftAlone() throws Exception {
    ServerSocket salloc = listener();
    ask(me, allocation(null, salloc));
    controllerHolds(job(7, -3600));
    salloc.close();

    crashAndStart();

    awaitNothingCarried();
    assertThat(controller.received)
        .map(frame -> TestSite.decode(frame).type())
        .contains("REQUEST_JOB_INFO_SINGLE");
    assertThat(completedJobs()).isEmpty();
  }

  @Test
  void withNoRestartTheJobOfAKilledCommandStaysAsItDoesInSlurm() throws Exception {
    ServerSocket salloc = listener();
    ask(me, allocation(null, salloc));
    controllerHolds(job(7, 0));

    salloc.close();

    awaitNothingCarried();
    assertThat(controller.received).hasSize(1);
  }

  @Test
  void aCommandWhoseStandInHasBeenTakenIsEnded() throws Exception {
    ServerSocket salloc = listener();
    ask(me, allocation(null, salloc));
    int standIn = (int) last(controller).number("other_port");
    controllerHolds(job(7, 0));
    Settings next = successor(false, null);
    gateway.close();

    listeners.add(new ServerSocket(standIn));
    gateway = Gateway.start(next);

    assertThat(receive(salloc).body().text("message")).contains("while the gateway restarted");
    assertThat(receive(salloc).type()).isEqualTo("SRUN_JOB_COMPLETE");
    assertThat(completedJobs()).containsExactly(7L);
  }

  @Test
  void aNoteThatWasAlteredActsForNobody() throws Exception {
    ServerSocket salloc = listener();
    ask(me, allocation(null, salloc));
    Settings next = successor(false, null);
    gateway.close();
    try (Stream<Path> files =
        Files.find(directory, 3, (file, attributes) -> file.toString().endsWith(".note"))) {
      Path note = files.findFirst().orElseThrow();
      String altered = Files.readString(note, ISO_8859_1).replace("\"job\":7", "\"job\":8");
      Files.writeString(note, altered, ISO_8859_1);
    }

    gateway = Gateway.start(next);

    assertThat(status().load().carried()).isZero();
  }

  @Test
  void aSuccessorServesOnTheSamePortsAndTakesNoCredentialTwice() throws Exception {
    restart(settings(directory, 0, Limits.DEFAULT));
    ServerSocket salloc = listener();
    Frame used = site.signed(me, NEW, allocation(null, salloc));
    send(used);
    long standIn = last(controller).number("other_port");
    controllerHolds();

    try (Gateway old = gateway) {
      gateway = Gateway.start(successor(true, old.metricsPort().orElseThrow()));

      assertThat(TestSite.decode(send(used)).body().text("text")).contains("has been used before");
      assertThat(status().troubles()).isEmpty();
      assertThat(
              TestSite.decode(finish(tellNode(new Message("REQUEST_DAEMON_STATUS", new Struct()))))
                  .body()
                  .number("return_code"))
          .isZero();
      callBack(standIn, "SRUN_PING", new Struct()).close();
      assertThat(receive(salloc).type()).isEqualTo("SRUN_PING");
      salloc.close();
      old.awaitEnd();
    }
  }

  @Test
  void aSuccessorThatFailsLeavesTheRunningGatewayServing() throws Exception {
    Settings withBusyPort = successor(true, listener().getLocalPort());

    assertThatThrownBy(() -> Gateway.start(withBusyPort))
        .hasMessageContaining("cannot serve metrics");

    assertThat(ask(ALICE, READ).number("return_code")).isZero();
    assertThat(status().troubles()).isEmpty();
  }

  @Test
  void aGatewayThatIsStoppingYieldsToAnySuccessor() throws Exception {
    ServerSocket messages = listener();
    launch(messages, listener());

    try (Gateway old = gateway) {
      old.stop(Duration.ofHours(1));
      gateway = Gateway.start(successor(false, null));

      await(() -> !old.isStopping());
      assertThat(ask(ALICE, READ).number("return_code")).isZero();
    }
  }
}
