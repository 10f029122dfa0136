package org.slurmcompat.codecs.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;

/** Overwrites credentials with as many letters A, so that every length stays true. */
final class Blanking {
  private static final int RESPONSE_AUTH_TOKEN = 5040;

  /** The shortest credential is longer than 64 characters. */
  private static final Pattern MUNGE = Pattern.compile("(?<=MUNGE:)[A-Za-z0-9+/=]{64,}+");

  /** Matching a first part that stands alone keeps the search linear. */
  private static final Pattern JWT = Pattern.compile("eyJ[\\w-]*+(\\.eyJ[\\w-]*+\\.[\\w-]*+)?");

  private Blanking() {}

  /** Finds credentials by their shape: in output, a job's environment or a step's signature. */
  static String text(String text) {
    String withoutMunge = MUNGE.matcher(text).replaceAll(found -> blank(found.group()));
    return JWT.matcher(withoutMunge)
        .replaceAll(found -> found.group(1) == null ? found.group() : blank(found.group()));
  }

  /** Also blanks the places that hold a token, whatever its shape. */
  static byte[] frame(byte[] captured) {
    byte[] bytes = text(new String(captured, ISO_8859_1)).getBytes(ISO_8859_1);
    Frame frame;
    try {
      if (AccountingFrame.begins(bytes)) {
        return accountingFrame(bytes);
      }
      frame = Frame.decode(bytes);
    } catch (MalformedMessage placesUnknown) {
      return bytes;
    }
    if (frame.header().type() == RESPONSE_AUTH_TOKEN) {
      // The body is one string: a length, the token and a NUL.
      byte[] body = frame.body();
      for (int i = Integer.BYTES; i < body.length - 1; i++) {
        body[i] = (byte) (body[i] == '.' ? '.' : 'A');
      }
    }
    return new Frame(frame.header(), authBlock(frame.auth()), frame.body()).encode();
  }

  private static byte[] accountingFrame(byte[] bytes) {
    AccountingFrame frame = AccountingFrame.decode(bytes);
    if (frame.type() != AccountingFrame.OPENING) {
      return bytes;
    }
    Frame signed = frame.signed();
    return AccountingFrame.opening(
            new Frame(signed.header(), authBlock(signed.auth()), signed.body()))
        .encode();
  }

  private static AuthBlock authBlock(AuthBlock auth) {
    if (auth instanceof AuthBlock.Jwt jwt) {
      return new AuthBlock.Jwt(token(jwt.token()), jwt.userName());
    }
    if (auth instanceof AuthBlock.Slurm slurm) {
      return new AuthBlock.Slurm(token(slurm.token()));
    }
    return auth;
  }

  private static @Nullable String token(@Nullable String token) {
    return token == null ? null : blank(token);
  }

  private static String blank(String secret) {
    return secret.replaceAll("[^.]", "A");
  }
}
