package org.slurmcompat.codecs.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

/** Every record, table and message of the layout files. Safe to share between threads. */
public final class Layouts {
  private static final String FOLDER = "/org/slurmcompat/codecs/layouts/";
  private static final RecordLayout NO_BODY = new RecordLayout("-", List.of());

  private record RecordKey(String name, Release release) {}

  private final Map<String, List<Line>> blocks = new HashMap<>();
  private final Map<String, Table> tables = new HashMap<>();
  private final Map<String, List<MessageLayout>> messages = new LinkedHashMap<>();
  private final Map<RecordKey, RecordLayout> records = new ConcurrentHashMap<>();

  private static final class Shipped {
    static final Layouts LAYOUTS = load();

    private static Layouts load() {
      Map<String, String> files = new LinkedHashMap<>();
      for (Line line : Line.parse("index", resource("index"))) {
        files.put(line.word(0), resource(line.word(0)));
      }
      return new Layouts(files);
    }

    private static String resource(String name) {
      try (InputStream in = Layouts.class.getResourceAsStream(FOLDER + name)) {
        return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Reads layout files, given as text by file name. */
  public Layouts(Map<String, String> files) {
    files.forEach((name, text) -> Line.parse(name, text).forEach(this::add));
  }

  /** The layouts of real Slurm that ship with the product. */
  public static Layouts shipped() {
    return Shipped.LAYOUTS;
  }

  private void add(Line line) {
    String name = line.word(1);
    switch (line.word(0)) {
      case "record" -> {
        List<Line> others = blocks.computeIfAbsent(name, unused -> new ArrayList<>());
        requireDisjoint(line, others.stream().map(Line::span));
        others.add(line);
      }
      case "table" -> {
        if (tables.put(name, new Table(line)) != null) {
          throw line.error(name + " is defined twice");
        }
      }
      case "request", "reply" -> {
        List<MessageLayout> others = messages.computeIfAbsent(name, unused -> new ArrayList<>());
        requireDisjoint(line, others.stream().map(MessageLayout::span));
        others.add(line.parsing(() -> MessageLayout.parse(line)));
      }
      default -> throw line.error("unknown word " + line.word(0));
    }
  }

  private static void requireDisjoint(Line line, Stream<ReleaseSpan> others) {
    ReleaseSpan span = line.span();
    if (others.anyMatch(other -> other.contains(span.first()) || span.contains(other.first()))) {
      throw line.error(line.word(1) + " is defined twice for one release");
    }
  }

  public Optional<RecordLayout> findRecord(String name, Release release) {
    return block(name, release).map(block -> layoutOf(block, release, 0));
  }

  public RecordLayout record(String name, Release release) {
    return findRecord(name, release)
        .orElseThrow(() -> new LayoutError("%s has no record %s".formatted(release, name)));
  }

  public Optional<Table> findTable(String name) {
    return Optional.ofNullable(tables.get(name));
  }

  public Table table(String name) {
    return findTable(name).orElseThrow(() -> new LayoutError("there is no table " + name));
  }

  /** Every message type that Slurm has had, translated or not. */
  public Table messageTypes() {
    return table("MessageType");
  }

  /** The name of a message type, or its number where the release has no name for it. */
  public String messageName(int number, Release release) {
    return messageTypes()
        .value(number, release)
        .map(Table.Entry::name)
        .orElse("message type " + number);
  }

  public int messageNumber(String name, Release release) {
    return (int) messageTypes().number(name, release);
  }

  /** The names of the translated messages, in the order of the files. */
  public List<String> messageNames() {
    return List.copyOf(messages.keySet());
  }

  /** The message, if the release has it and it is translated. */
  public Optional<MessageLayout> message(String name, Release release) {
    // Each request asks this several times, and Java's quick compiler makes streams slow.
    for (MessageLayout message : messages.getOrDefault(name, List.of())) {
      if (message.span().contains(release) && messageTypes().entry(name, release).isPresent()) {
        return Optional.of(message);
      }
    }
    return Optional.empty();
  }

  public Optional<MessageLayout> message(int number, Release release) {
    return message(messageName(number, release), release);
  }

  /** The body of a message that the release is known to have. */
  public RecordLayout body(String messageName, Release release) {
    String record =
        message(messageName, release)
            .orElseThrow(() -> new LayoutError("%s has no %s".formatted(release, messageName)))
            .record();
    return record == null ? NO_BODY : record(record, release);
  }

  Optional<Line> block(String name, Release release) {
    return blocks.getOrDefault(name, List.of()).stream()
        .filter(block -> block.span().contains(release))
        .findFirst();
  }

  RecordLayout layoutOf(Line block, Release release, int nesting) {
    // Not computeIfAbsent: parsing a record looks up those inside it.
    RecordKey key = new RecordKey(block.word(1), release);
    RecordLayout layout = records.get(key);
    if (layout == null) {
      layout = RecordParser.parse(this, block, release, nesting);
      records.put(key, layout);
    }
    return layout;
  }
}
