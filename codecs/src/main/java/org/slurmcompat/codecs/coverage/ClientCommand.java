package org.slurmcompat.codecs.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

/**
 * A client program or a subcommand of scontrol, and what becomes of it across releases.
 *
 * @param peers whom it talks to, in words
 * @param requests first the one without which it does nothing
 * @param note for the user, in whole sentences; may be empty
 */
public record ClientCommand(
    String name,
    ReleaseSpan releases,
    String peers,
    Fate fate,
    List<String> requests,
    String note) {

  /** Every program and subcommand of every release. */
  public static final List<ClientCommand> ALL = load();

  /** What the gateway does for a command. */
  public enum Fate {
    TRANSLATED,
    REFUSED,
    /** It needs no daemon. */
    LOCAL,
    /** It wants a daemon, and does not ask the gateway. */
    BYPASSES
  }

  /** The refused command that sends a request. */
  public static Optional<ClientCommand> refusedFor(String request) {
    return ALL.stream()
        .filter(command -> command.fate == Fate.REFUSED && command.requests.contains(request))
        .findFirst();
  }

  /** What the user of a refused command reads. */
  public String refusal() {
    return "%s is refused across releases. %s".formatted(name, note.replace("`", ""));
  }

  /** Whether a cluster's release lacks the request without which this command does nothing. */
  public boolean isLackedBy(Release cluster) {
    return fate == Fate.TRANSLATED && Layouts.shipped().message(requests.get(0), cluster).isEmpty();
  }

  private static List<ClientCommand> load() {
    try (InputStream in =
        requireNonNull(ClientCommand.class.getResourceAsStream("commands.table"))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(ClientCommand::parse)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ClientCommand parse(String line) {
    List<String> cells = Stream.of((line + "||").split("\\|", -1)).map(String::strip).toList();
    return new ClientCommand(
        cells.get(0),
        ReleaseSpan.parse(cells.get(1)),
        cells.get(2),
        Fate.valueOf(cells.get(3).toUpperCase(Locale.ROOT)),
        Pattern.compile("\\S+")
            .matcher(cells.get(4))
            .results()
            .flatMap(word -> expand(word.group()))
            .toList(),
        cells.get(5));
  }

  private static Stream<String> expand(String request) {
    return request.equals("DBD_*")
        ? Layouts.shipped().messageNames().stream().filter(name -> name.startsWith("DBD_"))
        : Stream.of(request);
  }
}
