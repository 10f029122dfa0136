package org.slurmcompat.codecs.auth;

import java.io.IOException;
import java.time.Clock;
import java.util.HexFormat;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.InvalidCredential;
import org.slurmcompat.codecs.munge.Munge;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.Munged;
import org.slurmcompat.codecs.munge.MungedRequests;
import org.slurmcompat.codecs.munge.Suite;

/**
 * Answers as munged would, for the commands of this process's user at a site that has no MUNGE. Its
 * key is the user's own, so its credentials mean something only to their personal gateway. Let no
 * other user reach it: it takes every sender for that user.
 */
public record OwnMunged(MungeKey key, Clock clock) {
  private static final int LOOPBACK = 0x7f000001;

  /** The reply to a whole request. */
  public byte[] answer(byte[] request) throws IOException {
    return MungedRequests.answer(request, this::encode, this::decode);
  }

  private String encode(long readerUid, long readerGid, byte[] payload) {
    return Munge.encode(
        key,
        new Credential(
            LOOPBACK,
            now(),
            Claims.DEFAULT_LIFETIME_SECONDS,
            ThisProcess.UID,
            ThisProcess.GID,
            readerUid,
            readerGid,
            HexFormat.of().formatHex(payload)),
        Suite.DEFAULT);
  }

  /** Only this user's credentials exist under the key, so no restriction is left to enforce. */
  private Munged.Decoded decode(String text) {
    try {
      Credential credential = Munge.decode(key, text).credential();
      return now() > credential.encodeTime() + credential.ttl()
          ? new Munged.Decoded(Munged.Verdict.EXPIRED, "Expired credential", credential)
          : new Munged.Decoded(Munged.Verdict.GOOD, "", credential);
    } catch (InvalidCredential e) {
      return new Munged.Decoded(Munged.Verdict.INVALID, "Invalid credential", null);
    }
  }

  private long now() {
    return clock.instant().getEpochSecond();
  }
}
