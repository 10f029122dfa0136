package org.slurmcompat.codecs.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.matrix.Release.V24_11;

import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.Munge;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.Suite;
import org.slurmcompat.matrix.Release;

/** A key, a clock that a test moves, and the messages that Slurm's programs would send. */
final class Site extends Clock {
  static final long START = 1_800_000_000;
  static final long ANY = Credential.ANY;
  static final long ALICE = 1001;
  static final long BOB = 1002;
  static final long GROUP = 2001;
  static final long SLURM_USER = 64030;
  static final int ORIGIN = 0xc0a80107;
  static final int TYPE = 4003;
  static final MungeKey KEY = MungeKey.of("k".repeat(32).getBytes(UTF_8));
  static final AuthPolicy POLICY = new AuthPolicy(SLURM_USER, 0, false, false);

  long now = START;

  static byte[] body() {
    return "the body".getBytes(UTF_8);
  }

  static Header header(Release release) {
    return Header.of(release, TYPE, body().length);
  }

  static byte[] payload(PayloadKind kind, Header header) {
    BodyHash hash = new BodyHash(kind, header);
    hash.update(ByteBuffer.wrap(body()));
    return hash.finish();
  }

  static Frame frame(Release release, Credential credential, MungeKey key, Suite suite) {
    return new Frame(
        header(release), new AuthBlock.Munge(Munge.encode(key, credential, suite)), body());
  }

  /** A message of 24.11, made now, for 300 seconds. */
  Frame message(long uid, long restrictedUid, long restrictedGid) {
    return message(
        V24_11, uid, 300, restrictedUid, restrictedGid, payload(PayloadKind.K12, header(V24_11)));
  }

  Frame message(
      Release release, long uid, long ttl, long restrictedUid, long restrictedGid, byte[] payload) {
    Credential credential =
        new Credential(
            ORIGIN,
            now,
            ttl,
            uid,
            GROUP,
            restrictedUid,
            restrictedGid,
            HexFormat.of().formatHex(payload));
    return frame(release, credential, KEY, Suite.DEFAULT);
  }

  Frame request(long uid) {
    return message(uid, ANY, ANY);
  }

  Frame request(Release release, PayloadKind kind) {
    return message(release, ALICE, 300, ANY, ANY, payload(kind, header(release)));
  }

  Authenticator authenticator() {
    return new Authenticator(Keys.of(KEY), POLICY, this);
  }

  static void assertRefused(AuthFailure.Reason reason, ThrowingCallable attempt) {
    assertThatThrownBy(attempt)
        .isInstanceOfSatisfying(
            AuthFailure.class, failure -> assertThat(failure.reason()).isEqualTo(reason))
        .hasMessageNotContainingAny("MUNGE:", "eyJ");
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochSecond(now);
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return this;
  }
}
