package org.slurmcompat.codecs.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.auth.Site.ALICE;
import static org.slurmcompat.codecs.auth.Site.ANY;
import static org.slurmcompat.codecs.auth.Site.BOB;
import static org.slurmcompat.codecs.auth.Site.GROUP;
import static org.slurmcompat.codecs.auth.Site.SLURM_USER;
import static org.slurmcompat.codecs.auth.Site.START;
import static org.slurmcompat.codecs.auth.Site.assertRefused;
import static org.slurmcompat.matrix.Release.V20_11;
import static org.slurmcompat.matrix.Release.V24_11;

import java.time.Instant;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.auth.AuthFailure.Reason;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.MungeCipher;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.MungeMac;
import org.slurmcompat.codecs.munge.MungeZip;
import org.slurmcompat.codecs.munge.Suite;

class AuthenticatorTest {
  private final Site site = new Site();
  private final Authenticator authenticator = site.authenticator();

  @ParameterizedTest
  @EnumSource(PayloadKind.class)
  void aGoodCredentialYieldsItsUser(PayloadKind kind) throws AuthFailure {
    assertThat(authenticator.verifyRequest(site.request(V24_11, kind)))
        .extracting(Caller::uid, Caller::gid, Caller::origin, Caller::expiry, Caller::payloadKind)
        .containsExactly(ALICE, GROUP, "192.168.1.7", Instant.ofEpochSecond(START + 300), kind);
  }

  @Test
  void refusesARequestWithoutProof() {
    Header header = Site.header(V24_11);
    Map.of(
            new FrameHead(header.withFlags(Header.NO_AUTH), AuthBlock.ABSENT), Reason.NO_CREDENTIAL,
            new FrameHead(header, new AuthBlock.None(0, 0, "login")), Reason.NO_CREDENTIAL,
            new FrameHead(header, new AuthBlock.Munge(null)), Reason.INVALID,
            new FrameHead(header, new AuthBlock.Jwt("eyJ", "root")), Reason.UNSUPPORTED_PLUGIN,
            new FrameHead(header, new AuthBlock.Slurm("eyJ")), Reason.UNSUPPORTED_PLUGIN)
        .forEach((head, reason) -> assertRefused(reason, () -> authenticator.verifyRequest(head)));
  }

  @Test
  void refusesAnotherKey() {
    Credential root = new Credential(0, START, 300, 0, 0, ANY, ANY, "");
    assertRefused(
        Reason.INVALID,
        () ->
            authenticator.verifyRequest(
                Site.frame(V24_11, root, MungeKey.of(new byte[32]), Suite.DEFAULT)));
    assertThat(authenticator.rememberedCredentials()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "300, 300,",
    "300, 301, EXPIRED",
    "300, -300,",
    "300, -301, REWOUND",
    "9999, 3600,",
    "9999, 3601, EXPIRED",
    "9999, -3601, REWOUND"
  })
  void judgesTheLifetimeAsMungedDoes(long ttl, long age, Reason reason) throws AuthFailure {
    Frame request = site.message(V24_11, ALICE, ttl, ANY, ANY, new byte[0]);
    site.now += age;
    if (reason == null) {
      assertThat(authenticator.verifyRequest(request).uid()).isEqualTo(ALICE);
    } else {
      assertRefused(reason, () -> authenticator.verifyRequest(request));
    }
  }

  @Test
  void refusesAReplayForAsLongAsTheCredentialLives() throws AuthFailure {
    Frame request = site.request(ALICE);
    site.now = START - 300;
    authenticator.verifyRequest(request);
    for (; site.now <= START + 300; site.now += 50) {
      assertRefused(Reason.REPLAYED, () -> authenticator.verifyRequest(request));
      assertRefused(Reason.REPLAYED, () -> authenticator.verifyNodeRequest(request.head()));
    }
    assertRefused(Reason.EXPIRED, () -> authenticator.verifyRequest(request));
  }

  @Test
  void ofManySimultaneousUsesOneSucceeds() throws InterruptedException {
    Frame request = site.request(ALICE);
    ExecutorService threads = Executors.newFixedThreadPool(8);
    Callable<Boolean> use =
        () -> {
          try {
            return authenticator.verifyRequest(request).uid() == ALICE;
          } catch (AuthFailure replayed) {
            return false;
          }
        };
    List<Future<Boolean>> uses = threads.invokeAll(Collections.nCopies(64, use));
    threads.shutdown();
    assertThat(uses).extracting(Future::get).containsOnlyOnce(true);
  }

  @Test
  void aFullReplayCacheRefusesItsHeaviestUserAndForgetsNothing() throws AuthFailure {
    Authenticator small = new Authenticator(Keys.of(Site.KEY), Site.POLICY, site, 8);
    List<Frame> used = Stream.generate(() -> site.request(ALICE)).limit(4).toList();
    for (Frame request : used) {
      small.verifyRequest(request);
    }
    assertRefused(Reason.REPLAY_CACHE_FULL, () -> small.verifyRequest(site.request(ALICE)));
    assertThat(small.verifyRequest(site.request(BOB)).uid()).isEqualTo(BOB);
    used.forEach(request -> assertRefused(Reason.REPLAYED, () -> small.verifyRequest(request)));

    site.now += 1000;
    assertThat(small.verifyRequest(site.request(ALICE)).uid()).isEqualTo(ALICE);
    assertThat(small.rememberedCredentials()).isOne();
  }

  @Test
  void takesOnlyWhatItsReceiverCouldDecode() throws AuthFailure {
    assertThat(authenticator.verifyRequest(site.message(ALICE, SLURM_USER, ANY)).restriction())
        .hasValue(SLURM_USER);
    assertThat(authenticator.verifyNodeRequest(site.message(ALICE, 0, ANY).head()).uid())
        .isEqualTo(ALICE);

    assertRefused(
        Reason.RESTRICTED, () -> authenticator.verifyRequest(site.message(ALICE, 0, ANY)));
    assertRefused(
        Reason.RESTRICTED, () -> authenticator.verifyRequest(site.message(ALICE, ANY, GROUP)));
    assertRefused(
        Reason.RESTRICTED,
        () -> authenticator.verifyNodeRequest(site.message(ALICE, SLURM_USER, ANY).head()));
  }

  /** CVE-2022-29500. */
  @Test
  void theControllersReplyToAUserIsNoRequest() {
    assertRefused(
        Reason.RESTRICTED, () -> authenticator.verifyRequest(site.message(SLURM_USER, ALICE, ANY)));
  }

  @Test
  void refusesTheUidThatMeansAnybody() {
    assertRefused(Reason.INVALID, () -> authenticator.verifyRequest(site.request(ANY)));
  }

  @ParameterizedTest
  @EnumSource(names = {"K12", "SHA3"})
  void refusesAnotherBody(PayloadKind kind) {
    Frame request = site.request(V24_11, kind);
    request.body()[0]++;
    assertRefused(Reason.PAYLOAD_MISMATCH, () -> authenticator.verifyRequest(request));
  }

  @ParameterizedTest
  @EnumSource(names = {"TYPE", "K12", "SHA3"})
  void refusesAnotherMessageType(PayloadKind kind) {
    Header shutdown = Header.of(V24_11, 1005, Site.body().length);
    assertRefused(
        Reason.PAYLOAD_MISMATCH,
        () ->
            authenticator.verifyRequest(
                new Frame(shutdown, site.request(V24_11, kind).auth(), Site.body())));
  }

  @ParameterizedTest
  @ValueSource(strings = {"00", "01", "010fa300", "020fa3", "030fa3", "6120706173737764"})
  void refusesACredentialThatWasMadeForSomethingElse(String payload) {
    Frame request = site.message(V24_11, 0, 300, ANY, ANY, HexFormat.of().parseHex(payload));
    assertRefused(Reason.PAYLOAD_MISMATCH, () -> authenticator.verifyRequest(request));
  }

  /** Any user can have munged pack a mebibyte into two hundred characters. */
  @ParameterizedTest
  @EnumSource(names = {"ZLIB", "BZLIB"})
  void doesNotExpandAPayloadThatNoMessageHas(MungeZip zip) {
    Credential large = new Credential(0, START, 300, ALICE, GROUP, ANY, ANY, "00".repeat(100_000));
    Frame request =
        Site.frame(V24_11, large, Site.KEY, new Suite(MungeCipher.AES128, MungeMac.SHA256, zip));
    assertThatThrownBy(() -> authenticator.verifyRequest(request))
        .hasMessageContaining("expands to more than");
  }

  @ParameterizedTest
  @CsvSource({"true, false, EMPTY", "false, true, TYPE"})
  void obeysBlockNullHashAndBlockZeroHash(boolean blockNull, boolean blockZero, PayloadKind blocked)
      throws AuthFailure {
    Authenticator strict =
        new Authenticator(
            Keys.of(Site.KEY), new AuthPolicy(SLURM_USER, 0, blockNull, blockZero), site);
    for (PayloadKind kind : PayloadKind.values()) {
      Frame request = site.request(V20_11, kind);
      if (kind == blocked) {
        assertRefused(Reason.PAYLOAD_BLOCKED, () -> strict.verifyRequest(request));
      } else {
        assertThat(strict.verifyRequest(request).uid()).isEqualTo(ALICE);
      }
    }
  }

  @Test
  void aReplyComesFromADaemonIsForTheCallerAndFitsItsBody() throws AuthFailure {
    Caller alice = authenticator.verifyRequest(site.request(ALICE));
    for (long signer : new long[] {0, SLURM_USER, ALICE}) {
      authenticator.verifyReply(alice, site.message(signer, ALICE, ANY).head()).finish(Site.body());
    }
    assertRefused(
        Reason.UNTRUSTED_SIGNER,
        () -> authenticator.verifyReply(alice, site.message(BOB, ALICE, ANY).head()));
    assertRefused(
        Reason.RESTRICTED,
        () -> authenticator.verifyReply(alice, site.message(SLURM_USER, BOB, ANY).head()));
    assertRefused(
        Reason.PAYLOAD_MISMATCH,
        () ->
            authenticator
                .verifyReply(alice, site.message(SLURM_USER, ALICE, ANY).head())
                .finish(new byte[Site.body().length]));
  }

  @Test
  void aCallbackIsSignedAndCountsOnce() throws AuthFailure {
    Caller alice = authenticator.verifyRequest(site.request(ALICE));
    FrameHead callback = site.message(SLURM_USER, ALICE, ANY).head();
    authenticator.verifyCallback(alice, callback).finish(Site.body());
    assertRefused(Reason.REPLAYED, () -> authenticator.verifyCallback(alice, callback));

    FrameHead unsigned =
        new FrameHead(Site.header(V24_11).withFlags(Header.NO_AUTH), AuthBlock.ABSENT);
    assertRefused(Reason.NO_CREDENTIAL, () -> authenticator.verifyCallback(alice, unsigned));
  }
}
