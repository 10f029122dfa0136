package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.codecs.auth.BodyHash;
import org.slurmcompat.codecs.auth.PayloadKind;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.matrix.Release;

/**
 * Has munged sign, through MUNGE's own command, so that the probe needs no key and uses the very
 * one that Slurm's commands get.
 *
 * @param lifetime in seconds; 0 is munged's default and -1 its maximum
 */
record MungeCommand(Path program, Optional<Path> socket, String lifetime, Programs programs) {
  /** This host cannot make a credential. */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    Failure(String cause) {
      super(cause);
    }
  }

  AuthBlock sign(Header header, byte[] body) throws IOException, Failure {
    BodyHash hash =
        new BodyHash(
            header.release().isBefore(Release.V22_05) ? PayloadKind.TYPE : PayloadKind.K12, header);
    hash.update(ByteBuffer.wrap(body));
    List<String> arguments = new ArrayList<>(List.of("--ttl=" + lifetime));
    socket.ifPresent(path -> arguments.add("--socket=" + path));
    Programs.Output output = programs.run(program, arguments, hash.finish());
    if (!output.succeeded()) {
      throw new Failure(output.firstLine());
    }
    return new AuthBlock.Munge(output.text().strip());
  }

  /** With the longest lifetime, which also tolerates the largest difference of clocks. */
  MungeCommand longLived() {
    return new MungeCommand(program, socket, "-1", programs);
  }
}
