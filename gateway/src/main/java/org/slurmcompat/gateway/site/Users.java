package org.slurmcompat.gateway.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.codecs.meaning.Sender;

/** The host's users, from whatever name service it has. Java 17 has no call for this. */
public final class Users {
  private static final Pattern ENTRY = Pattern.compile("[^:]*:[^:]*:(\\d{1,10}):(\\d{1,10}):");

  private Users() {}

  /** May block for as long as the name service does. */
  public static Optional<Sender> find(String name) throws IOException {
    Process getent =
        new ProcessBuilder("getent", "passwd", "--", name)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (InputStream out = getent.getInputStream()) {
      Matcher entry = ENTRY.matcher(new String(out.readAllBytes(), UTF_8));
      return entry.lookingAt()
          ? Optional.of(new Sender(Long.parseLong(entry.group(1)), Long.parseLong(entry.group(2))))
          : Optional.empty();
    }
  }
}
