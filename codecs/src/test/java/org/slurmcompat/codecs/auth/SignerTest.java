package org.slurmcompat.codecs.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.auth.Site.ALICE;
import static org.slurmcompat.codecs.auth.Site.ANY;
import static org.slurmcompat.codecs.auth.Site.GROUP;
import static org.slurmcompat.codecs.auth.Site.ORIGIN;
import static org.slurmcompat.codecs.auth.Site.SLURM_USER;
import static org.slurmcompat.codecs.auth.Site.START;
import static org.slurmcompat.codecs.auth.Site.assertRefused;
import static org.slurmcompat.matrix.Release.V19_05;
import static org.slurmcompat.matrix.Release.V22_05;
import static org.slurmcompat.matrix.Release.V23_02;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.auth.AuthFailure.Reason;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.InvalidCredential;
import org.slurmcompat.codecs.munge.Munge;
import org.slurmcompat.matrix.Release;

class SignerTest {
  private final Site site = new Site();
  private final Authenticator authenticator = site.authenticator();
  private final Signer signer = authenticator.signer();

  private static Credential credentialOf(FrameHead head) throws InvalidCredential {
    return Munge.decode(Site.KEY, ((AuthBlock.Munge) head.auth()).credential()).credential();
  }

  private static String payload(PayloadKind kind, Release release) {
    return HexFormat.of().formatHex(Site.payload(kind, Site.header(release)));
  }

  private static ByteBuffer body() {
    return ByteBuffer.wrap(Site.body());
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void aRequestKeepsAllButItsPayload(Release controller) throws Exception {
    Caller caller =
        authenticator.verifyRequest(site.message(V19_05, ALICE, 60, SLURM_USER, ANY, new byte[0]));
    site.now += 59;
    FrameHead head =
        signer.request(caller, Site.header(controller).withFlags(Header.NO_AUTH), body());

    PayloadKind kind = controller.isBefore(V22_05) ? PayloadKind.TYPE : PayloadKind.K12;
    assertThat(head.header().flags()).isZero();
    assertThat(credentialOf(head))
        .isEqualTo(
            new Credential(
                ORIGIN, START, 60, ALICE, GROUP, SLURM_USER, ANY, payload(kind, controller)));
  }

  @Test
  void anExpiredCallerGetsAnAnswerButSendsNothing() throws Exception {
    Caller caller = authenticator.verifyRequest(site.request(ALICE));
    site.now += 301;
    assertRefused(Reason.EXPIRED, () -> signer.request(caller, Site.header(V22_05), body()));
    assertThat(credentialOf(signer.reply(caller, Site.header(V22_05), body())))
        .isEqualTo(
            new Credential(
                ORIGIN,
                site.now,
                300,
                ALICE,
                GROUP,
                ALICE,
                GROUP,
                payload(PayloadKind.K12, V22_05)));
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void whatAClientGetsNamesNobodyElse(Release client) throws Exception {
    Caller caller = authenticator.verifyRequest(site.request(ALICE));
    FrameHead reply = signer.reply(caller, Site.header(client), body());
    FrameHead callback = signer.callback(caller, Site.header(client), body());

    assertThat(reply.auth().equals(AuthBlock.ABSENT)).isEqualTo(client.isAtLeast(V23_02));
    for (FrameHead head : client.isAtLeast(V23_02) ? List.of(callback) : List.of(reply, callback)) {
      assertThat(credentialOf(head))
          .extracting(
              Credential::uid,
              Credential::gid,
              Credential::restrictedUid,
              Credential::restrictedGid)
          .containsExactly(ALICE, GROUP, ALICE, GROUP);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, SLURM_USER, ALICE})
  void aReplyCannotComeBackAsARequest(long uid) throws AuthFailure {
    FrameHead reply =
        signer.reply(authenticator.verifyRequest(site.request(uid)), Site.header(V22_05), body());
    assertRefused(Reason.RESTRICTED, () -> authenticator.verifyRequest(reply));
    assertRefused(Reason.RESTRICTED, () -> authenticator.verifyNodeRequest(reply));
  }

  @ParameterizedTest
  @CsvSource({"22.05, K12, K12", "20.11, TYPE, TYPE", "19.05, EMPTY, TYPE"})
  void aReplyThatIsPassedOnLosesTheDaemonsCredential(
      String name, PayloadKind sent, PayloadKind passed) throws Exception {
    Release release = Release.parse(name);
    Caller caller = authenticator.verifyRequest(site.request(ALICE));
    Frame reply =
        site.message(release, SLURM_USER, 300, ANY, ANY, Site.payload(sent, Site.header(release)));
    assertThat(credentialOf(signer.passedOn(authenticator.verifyReply(caller, reply.head()))))
        .isEqualTo(
            new Credential(
                ORIGIN, START, 300, ALICE, GROUP, ALICE, GROUP, payload(passed, release)));
  }

  @Test
  void withoutACallerNothingIsSigned() {
    FrameHead munge = site.request(ALICE).head();
    FrameHead jwt = new FrameHead(Site.header(V22_05), new AuthBlock.Jwt("token", "alice"));
    assertThat(Signer.unsignedReply(munge, Site.header(V22_05))).isEmpty();
    assertThat(Signer.unsignedReply(munge, Site.header(V23_02)).map(FrameHead::auth))
        .hasValue(AuthBlock.ABSENT);
    assertThat(Signer.unsignedReply(jwt, Site.header(V22_05)).map(FrameHead::auth))
        .hasValue(new AuthBlock.Jwt(null, null));
  }

  @Test
  void itsOwnQueriesAreSignedAsThisProcessForTheControllerAlone(@TempDir Path ours)
      throws Exception {
    assertThat(credentialOf(signer.request(authenticator.self(), Site.header(V22_05), body())))
        .extracting(Credential::uid, Credential::restrictedUid)
        .containsExactly(
            Integer.toUnsignedLong((int) Files.getAttribute(ours, "unix:uid")), SLURM_USER);
  }

  @ParameterizedTest
  @EnumSource(names = {"EMPTY", "TYPE", "K12"})
  void slurmdbdSeesWhetherTheCallersCredentialHadAHash(PayloadKind kind) throws Exception {
    Caller caller = authenticator.verifyRequest(site.request(Release.V22_05, kind));
    Header opening = Site.header(Release.V24_11).withFlags(Header.DBD_CONNECTION);

    assertThat(credentialOf(signer.request(caller, opening, body())).payload())
        .isEqualTo(Site.payload(kind, opening));
  }

  @Test
  void aReceiptYieldsItsCallerForFollowUpsAndNoOtherRequest() throws Exception {
    Frame receipt = signer.receipt(authenticator.verifyRequest(site.request(ALICE)), Site.body());
    site.now += 1_000_000;
    Caller caller = authenticator.verifyReceipt(receipt);
    int completion = Layouts.shipped().messageNumber("REQUEST_COMPLETE_JOB_ALLOCATION", V22_05);

    Credential followUp =
        credentialOf(signer.followUp(caller, Header.of(V22_05, completion, 8), body()));

    assertThat(List.of(followUp.uid(), followUp.gid(), followUp.restrictedUid()))
        .containsExactly(ALICE, GROUP, SLURM_USER);
    Site.assertRefused(
        AuthFailure.Reason.EXPIRED, () -> signer.followUp(caller, Site.header(V22_05), body()));
    Site.assertRefused(
        AuthFailure.Reason.EXPIRED, () -> signer.request(caller, Site.header(V22_05), body()));
  }

  @Test
  void neitherAMessageNorOtherContentPassesForAReceipt() throws Exception {
    Frame receipt = signer.receipt(authenticator.verifyRequest(site.request(ALICE)), Site.body());
    Frame unhashed = site.message(V19_05, ALICE, 60, ANY, ANY, new byte[0]);

    for (Frame other :
        List.of(
            site.request(ALICE),
            new Frame(receipt.head(), new byte[8]),
            new Frame(receipt.header(), unhashed.auth(), Site.body()))) {
      Site.assertRefused(
          AuthFailure.Reason.PAYLOAD_MISMATCH, () -> authenticator.verifyReceipt(other));
    }
    Site.assertRefused(AuthFailure.Reason.RESTRICTED, () -> authenticator.verifyRequest(receipt));
  }

  @Test
  void aSenderWhoMetALimitCanBeToldSoAndNoMore() throws Exception {
    Authenticator full = new Authenticator(Keys.of(Site.KEY), Site.POLICY, site, 0);
    AuthFailure refusal =
        Assertions.catchThrowableOfType(
            AuthFailure.class, () -> full.verifyRequest(site.request(ALICE)));
    Caller caller = refusal.sender().orElseThrow().finish(Site.body());

    assertThat(credentialOf(signer.reply(caller, Site.header(V22_05), body())).restrictedUid())
        .isEqualTo(ALICE);
    Site.assertRefused(
        AuthFailure.Reason.EXPIRED, () -> signer.request(caller, Site.header(V22_05), body()));
  }
}
