package org.slurmcompat.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.matrix.Release;

class BoundsTest extends RunningGateway {
  private byte[] announcing(int bodyLength) {
    Frame signed = site.signed(ALICE, NEW, CHANGE);
    return new FrameHead(signed.header().withBodyLength(bodyLength), signed.auth()).encode();
  }

  @ParameterizedTest
  @EnumSource(names = {"V20_02", "V22_05", "V24_11"})
  void theSenderOfAnOversizedRequestReadsWhichLimitItMet(Release client) throws Exception {
    restart(
        settings(
            directory,
            null,
            new Limits(100, Limits.MIB, 256 * Limits.MIB, 0, Duration.ofSeconds(10))));

    Frame reply =
        send(site.signed(ALICE, client, "REQUEST_SUBMIT_BATCH_JOB", new byte[30_000_000]));

    assertThat(TestSite.decode(reply).body().text("text")).contains("--max-request of 1 MiB");
    assertThat(controller.received).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"V20_11", "V24_11"})
  void aUserWithTooManyConnectionsReadsSo(Release client) throws Exception {
    restart(
        settings(
            directory, null, new Limits(4, Limits.MIB, Limits.MIB, 0, Duration.ofSeconds(10))));
    CountDownLatch held = new CountDownLatch(1);
    controller.script =
        request -> {
          held.await();
          return controller.reply(request, TestSite.returnCode(0));
        };
    Socket first = begin(site.signed(ALICE, client, READ).encode());
    await(() -> controller.received.size() == 1);

    Frame reply = send(site.signed(ALICE, client, READ));
    held.countDown();

    assertThat(TestSite.decode(reply).body().text("text")).contains("1 connections of one user");
    assertThat(TestSite.decode(finish(first)).body().number("return_code")).isZero();
  }

  @Test
  void aStalledBodyIsGivenUpAndItsMemoryReturned() throws Exception {
    restart(
        settings(
            directory,
            null,
            new Limits(100, 64 * Limits.MIB, 256 * Limits.MIB, 0, Duration.ofSeconds(3))));

    Frame reply = finish(begin(announcing(10_000_000)));

    assertThat(TestSite.decode(reply).body().text("text")).isEqualTo("nothing came for 3 s");
    await(() -> status().load().bufferedBytes() == 0);
  }

  @Test
  void anAbsurdCountIsRefused() throws Exception {
    byte[] body = new Message("REQUEST_JOB_INFO", new Struct()).encode(NEW);
    ByteBuffer.wrap(body).putInt(body.length - 4, 2_000_000_000);

    Frame reply = send(site.signed(ALICE, NEW, "REQUEST_JOB_INFO", body));

    assertThat(TestSite.decode(reply).body().text("text")).startsWith("malformed message: ");
    assertThat(controller.received).isEmpty();
  }

  @Test
  void damagedFramesLeaveItServingAndHoldingNothing() throws Exception {
    Random random = new Random(11);
    List<Release> releases = List.of(Release.values());
    for (int i = 0; i < 300; i++) {
      byte[] bytes = site.signed(ALICE, releases.get(i % releases.size()), READ).encode();
      bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
      Socket socket =
          begin(i % 2 == 0 ? bytes : Arrays.copyOf(bytes, random.nextInt(bytes.length)));
      socket.shutdownOutput();
      finish(socket);
    }

    assertThat(ask(BOB, READ).number("return_code")).isZero();
    await(() -> status().load().connections() == 1 && status().load().bufferedBytes() == 0);
  }

  @Test
  void aLongReplyArrivesWhole() throws Exception {
    byte[] body = new byte[5_000_000];
    new Random(3).nextBytes(body);
    controller.script = request -> site.signed(0, Release.V22_05, "RESPONSE_PARTITION_INFO", body);

    assertThat(send(site.signed(ALICE, Release.V22_05, READ)).body()).isEqualTo(body);
  }
}
