package org.slurmcompat.matrix.conf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.slurmcompat.matrix.conf.ConfLines.Line;
import org.slurmcompat.matrix.conf.SlurmConf.Slip;

/** Reads one slurm.conf and follows its includes. */
final class ConfReader {
  static final int MAX_BYTES = 32 << 20;
  static final int MAX_FILES = 10_000;
  static final int MAX_DEPTH = 16;

  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final Pattern INCLUDE = Pattern.compile("(?i)(\\s*+)include\\s++(\\S++)");
  private static final Pattern PAIR =
      Pattern.compile("\\s*+([\\w.]++)\\s*+[-+*/]?=\\s*+(?:\"([^\"]*+)\"(?!\\S)|(\\S++))");

  /** The keys whose line goes on with attributes. */
  private static final Set<String> RECORD_KEYS =
      Set.of("nodename", "partitionname", "nodeset", "downnodes", "frontendname", "poweraction");

  private final Path main;
  private final Path root;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Slip> slips = new ArrayList<>();
  private final Deque<Path> open = new ArrayDeque<>();
  private int bytesLeft = MAX_BYTES;
  private int filesLeft = MAX_FILES;

  ConfReader(Path main, Path root) {
    this.main = main;
    this.root = root;
  }

  SlurmConf read() throws IOException {
    readFile(main);
    return new SlurmConf(main, entries, slips);
  }

  /** The start of a text from the file, fit for a one-line message. */
  static String excerpt(String text) {
    String start = text.length() > 60 ? text.substring(0, 60) + "..." : text;
    return start.replaceAll("\\p{Cc}", "?");
  }

  private void readFile(Path file) throws IOException {
    String content = content(file);
    if (content.startsWith(BYTE_ORDER_MARK)) {
      slips.add(new Slip(new Place(file, 1), "the file starts with a byte order mark"));
      content = content.substring(1);
    }
    open.push(file.toAbsolutePath().normalize());
    for (Line line : ConfLines.of(content, file)) {
      if (line.text().indexOf('\0') >= 0) {
        throw line.place().problem("the line holds a NUL byte; is this a text file?");
      }
      Matcher include = INCLUDE.matcher(line.text());
      if (include.matches()) {
        if (!include.group(1).isEmpty()) {
          slips.add(new Slip(line.place(), "Include does not start in the first column"));
        }
        include(include.group(2), line.place());
      } else {
        add(pairs(line), line.place());
      }
    }
    open.pop();
  }

  private String content(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = new FileInputStream(file.toFile())) {
      bytes = in.readNBytes(bytesLeft + 1);
    } catch (IOException e) {
      throw new IOException("cannot read " + e.getMessage(), e);
    }
    bytesLeft -= bytes.length;
    if (bytesLeft < 0) {
      throw new IOException(
          "%s: the configuration is larger than %d MiB".formatted(file, MAX_BYTES >> 20));
    }
    return new String(bytes, UTF_8);
  }

  private static List<Entry> pairs(Line line) {
    List<Entry> pairs = new ArrayList<>();
    String text = line.text();
    Matcher pair = PAIR.matcher(text);
    for (int at = 0; at < text.length(); at = pair.end()) {
      if (!pair.region(at, text.length()).lookingAt()) {
        throw line.place()
            .problem(
                "expected Key=value, found '%s'".formatted(excerpt(text.substring(at).strip())));
      }
      String value = pair.group(2) != null ? pair.group(2) : pair.group(3);
      pairs.add(new Entry(pair.group(1), value, line.place(), List.of()));
    }
    return pairs;
  }

  private void add(List<Entry> pairs, Place place) {
    Entry first = pairs.get(0);
    if (RECORD_KEYS.contains(first.key().toLowerCase(Locale.ROOT))) {
      entries.add(new Entry(first.key(), first.value(), place, pairs.subList(1, pairs.size())));
      return;
    }
    if (pairs.size() > 1) {
      slips.add(new Slip(place, pairs.get(1).key() + " needs a line of its own"));
    }
    entries.addAll(pairs);
  }

  private void include(String written, Place place) throws IOException {
    Path target = resolve(withClusterName(written, place), place);
    for (Path file : written.contains("*") ? matches(target, place) : List.of(target)) {
      if (open.contains(file.toAbsolutePath().normalize())) {
        throw place.problem(file + " includes itself");
      }
      if (open.size() > MAX_DEPTH || --filesLeft < 0) {
        throw place.problem(
            "includes go more than %d deep or name more than %d files"
                .formatted(MAX_DEPTH, MAX_FILES));
      }
      if (!Files.exists(file) || Files.isDirectory(file)) {
        throw new IOException("%s: the included file %s does not exist".formatted(place, file));
      }
      // Sites include /dev/null as a placeholder; a pipe or a terminal would never end.
      if (Files.isRegularFile(file)) {
        readFile(file);
      }
    }
  }

  private String withClusterName(String name, Place place) {
    if (!name.contains("%c")) {
      return name;
    }
    String cluster =
        new SlurmConf(main, entries, slips)
            .value("ClusterName")
            .orElseThrow(() -> place.problem("Include uses %c before ClusterName is set"));
    return name.replace("%c", cluster.toLowerCase(Locale.ROOT));
  }

  /** Up to 22.05 a relative name starts at the including file, later at slurm.conf. */
  private Path resolve(String name, Place place) {
    if (name.startsWith("/")) {
      return root.resolve(Path.of("/").relativize(Path.of(name).normalize()));
    }
    Path besideMain = main.resolveSibling(name);
    Path besideIncluder = place.file().resolveSibling(name);
    if (besideIncluder.normalize().equals(besideMain.normalize())
        || !Files.exists(besideIncluder)) {
      return besideMain;
    }
    if (Files.exists(besideMain)) {
      throw place.problem(
          "Include means %s up to Slurm 22.05 and %s later; write an absolute path"
              .formatted(besideIncluder, besideMain));
    }
    return besideIncluder;
  }

  private List<Path> matches(Path pattern, Place place) throws IOException {
    slips.add(new Slip(place, "Include has a wildcard, which Slurm does not expand"));
    Path directory = pattern.toAbsolutePath().resolveSibling(".").normalize();
    if (!Files.isDirectory(directory)) {
      throw new IOException("%s: the directory %s does not exist".formatted(place, directory));
    }
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> found =
        Files.newDirectoryStream(directory, String.valueOf(pattern.getFileName()))) {
      found.forEach(files::add);
    } catch (PatternSyntaxException e) {
      throw place.problem("Include has a wildcard that cannot be read: " + e.getDescription());
    }
    return files.stream().sorted().toList();
  }
}
