package org.slurmcompat.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

class DeliveryTest extends RunningGateway {
  private static final int AUTHENTICATION_ERROR = 1007;

  @Test
  void aChangeThatGetsNoReplyIsNotSentAgain() throws Exception {
    controller.script = request -> null;

    assertThat(ask(ALICE, CHANGE).text("text")).contains("may have taken effect");
    assertThat(controller.received).hasSize(1);
  }

  @Test
  void aQueryThatGetsNoReplyIsSentAgain() throws Exception {
    controller.script =
        request ->
            controller.received.size() == 1
                ? null
                : controller.reply(request, TestSite.returnCode(0));

    assertThat(ask(ALICE, READ).number("return_code")).isZero();
    assertThat(controller.received).hasSize(2);
  }

  @Test
  void aControllerThatIsDownIsNamed() throws Exception {
    controller.close();

    Struct reply = ask(ALICE, CHANGE);

    assertThat(reply.number("return_code")).isEqualTo(1800);
    assertThat(reply.text("text"))
        .isEqualTo(
            "no controller answers: cannot connect to 127.0.0.1:%d: Connection refused",
            controller.port());
    assertThat(status().problem()).isEqualTo(reply.text("text"));
  }

  @Test
  void requestsFollowWhicheverControllerIsInCharge() throws Exception {
    try (ScriptedController backup = new ScriptedController(site, "127.0.0.2", controller.port())) {
      site.configure(
          controller.port(), "SlurmctldHost=ctl(127.0.0.1)", "SlurmctldHost=backup(127.0.0.2)");
      gateway.reload();
      ask(ALICE, CHANGE);
      controller.standby = true;
      ask(ALICE, CHANGE);
      backup.standby = true;
      controller.standby = false;
      ask(ALICE, CHANGE);

      assertThat(controller.received).hasSize(2);
      assertThat(backup.received).hasSize(1);
    }
  }

  @Test
  void duringATakeoverEachClientIsToldInItsOwnWayToAskAgain() throws Exception {
    site.configure(
        controller.port(),
        "SlurmctldHost=ctl(127.0.0.2)",
        "SlurmctldHost=backup(127.0.0.1)",
        "MessageTimeout=1",
        "SlurmctldTimeout=2");
    controller.standby = true;
    gateway.reload();

    assertThat(TestSite.decode(send(site.signed(ALICE, NEW, CHANGE))))
        .isEqualTo(TestSite.returnCode(BACK_OFF));
    assertThat(TestSite.decode(send(site.signed(ALICE, Release.V20_02, CHANGE))))
        .isEqualTo(TestSite.returnCode(2027));
    assertThat(ask(ALICE, CHANGE).text("text")).contains("is in standby");
  }

  @Test
  void aRequestThatIsSentAgainHasANewCredential() throws Exception {
    controller.script =
        request ->
            controller.received.size() == 1
                ? null
                : controller.reply(request, TestSite.returnCode(0));

    send(site.signed(ALICE, Release.V20_11, READ));

    assertThat(controller.received).map(Frame::auth).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void underSpankPluginsAnAcceptedClientsJobIsTranslatedToo() throws Exception {
    Struct job =
        new Struct().set("script", "#!/bin/sh").set("environment", List.of("PATH=/opt/old/bin"));
    Message submission = new Message("REQUEST_SUBMIT_BATCH_JOB", job);
    send(site.signed(ALICE, Release.V21_08, submission));
    Files.writeString(site.conf.resolveSibling("plugstack.conf"), "required /site/pyxis.so\n");
    gateway.reload();
    send(site.signed(ALICE, Release.V21_08, submission));

    assertThat(controller.received)
        .map(frame -> frame.header().release())
        .containsExactly(Release.V21_08, Release.V22_05);
  }

  @Test
  void anUpgradeIsNoticedByTheFirstQuery() throws Exception {
    ask(ALICE, READ);
    controller.version = SlurmVersion.parse("26.05.3");

    assertThat(ask(ALICE, READ).number("return_code")).isZero();
    assertThat(controller.received)
        .map(frame -> frame.header().release())
        .containsExactly(Release.V22_05, NEW);
    assertThat(status().controllerVersion()).isEqualTo("26.05.3");
  }

  @Test
  void anUpgradeIsNoticedBehindAnAuthenticationError() throws Exception {
    ask(ALICE, READ);
    controller.script =
        request -> {
          if (request.header().release() == NEW) {
            return controller.reply(request, TestSite.returnCode(0));
          }
          controller.version = SlurmVersion.parse("26.05.3");
          return controller.reply(request, TestSite.returnCode(AUTHENTICATION_ERROR));
        };

    assertThat(ask(ALICE, CHANGE).number("return_code")).isZero();
    assertThat(controller.received)
        .map(frame -> frame.header().release())
        .containsExactly(Release.V22_05, Release.V22_05, NEW);
  }

  @Test
  void anUpgradeIsNoticedBehindAnAnswerInHttp() throws Exception {
    ask(ALICE, READ);
    controller.version = SlurmVersion.parse("26.05.3");
    controller.servesHttp = true;

    assertThat(ask(ALICE, CHANGE).number("return_code")).isZero();
    assertThat(controller.received)
        .map(frame -> frame.header().release())
        .containsExactly(Release.V22_05, NEW);
  }

  @Test
  void anAuthenticationErrorOfTheSameReleaseIsPassedOn() throws Exception {
    controller.script =
        request -> controller.reply(request, TestSite.returnCode(AUTHENTICATION_ERROR));

    assertThat(ask(ALICE, CHANGE).number("return_code")).isEqualTo(AUTHENTICATION_ERROR);
    assertThat(controller.received).hasSize(1);
  }

  @Test
  void aClientInsideTheWindowPassesThroughButGetsNoCredentialOfTheController() throws Exception {
    Frame request = site.signed(ALICE, Release.V20_11, READ);

    Credential received = site.credentialOf(send(request));

    assertThat(controller.received.get(0).encode()).isEqualTo(request.encode());
    assertThat(List.of(received.uid(), received.restrictedUid())).containsOnly(ALICE);
  }

  @Test
  void aTranslatedRequestIsSignedAsItsSender() throws Exception {
    Frame request = site.signed(BOB, NEW, CHANGE);
    send(request);

    assertThat(site.credentialOf(controller.received.get(0))).isEqualTo(site.credentialOf(request));
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 2_000_000})
  void aReplyThatFailsItsHashIsNotPassedOn(int size) throws Exception {
    controller.script =
        request -> {
          Frame reply = site.signed(0, Release.V22_05, "RESPONSE_SLURM_RC", new byte[size]);
          reply.body()[size - 1] = 1;
          return reply;
        };

    for (Release client : List.of(Release.V22_05, NEW)) {
      assertThat(TestSite.decode(send(site.signed(ALICE, client, READ))).body().text("text"))
          .contains("made for another message");
    }
  }

  @Test
  void aReplySignedByAnotherUserIsNotPassedOn() throws Exception {
    controller.script = request -> site.signed(BOB, Release.V22_05, TestSite.returnCode(0));

    assertThat(ask(ALICE, READ).text("text")).contains("is signed by uid 1002");
  }

  @Test
  void aDaemonsMessageIsNotTranslated() throws Exception {
    Frame reply = send(site.signed(0, NEW, "MESSAGE_NODE_REGISTRATION_STATUS", new byte[40]));

    assertThat(TestSite.decode(reply).body().text("text"))
        .startsWith("the gateway does not translate MESSAGE_NODE_REGISTRATION_STATUS");
    assertThat(controller.received).isEmpty();
  }

  @Test
  void onlyCommandsGetAConfiguration() throws Exception {
    Struct forCommand = ask(ALICE, new Message("REQUEST_CONFIG", new Struct()));
    Struct forSlurmd = ask(0, new Message("REQUEST_CONFIG", new Struct().set("flags", 1)));

    assertThat(forCommand.structs("files").get(0).text("content"))
        .contains("SlurmctldPort=" + gateway.address().getPort());
    assertThat(forSlurmd.text("text")).contains("not to slurmd");
  }
}
