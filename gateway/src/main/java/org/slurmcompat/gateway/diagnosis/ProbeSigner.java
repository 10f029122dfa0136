package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.slurmcompat.codecs.auth.BodyHash;
import org.slurmcompat.codecs.auth.PayloadKind;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.gateway.site.MungedSocket;
import org.slurmcompat.matrix.Release;

/**
 * Has munged sign, so that the probe needs no key and uses the very one that Slurm's commands get.
 * It does not run the munge command, since one from conda looks for a socket in its own prefix.
 *
 * @param socket empty for the usual one
 * @param lifetime in seconds; 0 is munged's default and -1 its maximum
 */
record ProbeSigner(Optional<Path> socket, long lifetime) {
  /** This host cannot make a credential. */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    Failure(String message, IOException cause) {
      super(message, cause);
    }
  }

  AuthBlock sign(Header header, byte[] body) throws Failure {
    BodyHash hash =
        new BodyHash(
            header.release().isBefore(Release.V22_05) ? PayloadKind.TYPE : PayloadKind.K12, header);
    hash.update(ByteBuffer.wrap(body));
    try {
      return new AuthBlock.Munge(
          MungedSocket.at(socket).encode(lifetime, Credential.ANY, Credential.ANY, hash.finish()));
    } catch (IOException refused) {
      // The outer message has a remedy, and the rule has its own.
      Throwable cause = Objects.requireNonNullElse(refused.getCause(), refused);
      throw new Failure(
          "munged signs nothing at %s: %s"
              .formatted(socket.map(Path::toString).orElse("its usual socket"), cause.getMessage()),
          refused);
    }
  }

  /** With the longest lifetime, which also tolerates the largest difference of clocks. */
  ProbeSigner longLived() {
    return new ProbeSigner(socket, -1);
  }
}
