package org.slurmcompat.matrix.conf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ConfLines.Line;
import org.slurmcompat.matrix.conf.SlurmConf.Slip;

/** Reads one file of slurm.conf's syntax, and follows its includes. */
final class ConfReader {
  static final int MAX_BYTES = 32 << 20;
  static final int MAX_FILES = 10_000;
  static final int MAX_DEPTH = 16;

  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final Pattern INCLUDE = Pattern.compile("(?i)(\\s*+)include\\s++(\\S++)");
  private static final Pattern PAIR =
      Pattern.compile("\\s*+([\\w.]++)\\s*+[-+*/]?=\\s*+(?:\"([^\"]*+)\"(?!\\S)|(\\S++))");

  private static final Pattern FIRST_WORD = Pattern.compile("\\s*+([\\w.]{0,60}+)");
  private static final Pattern SECRET = Pattern.compile("(?i)pass|k_g");
  private static final String INCLUDE_KEY = "Include";

  private final ConfFile kind;
  private final Path main;
  private final ConfRoot root;
  private final @Nullable Release release;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Slip> slips = new ArrayList<>();
  private final Set<Path> files = new LinkedHashSet<>();
  private final Deque<Path> open = new ArrayDeque<>();
  private int bytesLeft = MAX_BYTES;
  private int filesLeft = MAX_FILES;

  /**
   * Prepares to read a file.
   *
   * @param release the one that is judged on it, or null if the file is read for what it means
   */
  ConfReader(ConfFile kind, Path main, ConfRoot root, @Nullable Release release) {
    this.kind = kind;
    this.main = main;
    this.root = root;
    this.release = release;
  }

  SlurmConf read() throws IOException {
    readFile(main);
    return new SlurmConf(main, entries, slips, List.copyOf(files));
  }

  /** The start of a text from the file, fit for a one-line message. */
  static String excerpt(String text) {
    String start = text.length() > 60 ? text.substring(0, 60) + "..." : text;
    return start.replaceAll("\\p{Cc}", "?");
  }

  private void readFile(Path file) throws IOException {
    String content = content(file);
    files.add(file);
    if (content.startsWith(BYTE_ORDER_MARK)) {
      content = content.substring(1);
      slips.add(
          new Slip(
              new Place(file, 1), firstWord(content), "the file starts with a byte order mark"));
    }
    open.push(file.toAbsolutePath().normalize());
    for (Line line : ConfLines.of(content, file)) {
      if (line.text().indexOf('\0') >= 0) {
        throw line.place().problem("the line holds a NUL byte; is this a text file?");
      }
      Matcher include = INCLUDE.matcher(line.text());
      if (include.matches()) {
        if (!include.group(1).isEmpty()) {
          slips.add(
              new Slip(line.place(), INCLUDE_KEY, "Include does not start in the first column"));
        }
        include(include.group(2), line.place());
      } else {
        add(pairs(line), line.place());
      }
    }
    open.pop();
  }

  private String content(Path file) throws IOException {
    byte[] bytes = root.read(file, bytesLeft + 1);
    bytesLeft -= bytes.length;
    if (bytesLeft < 0) {
      throw new IOException(
          "%s: the configuration is larger than %d MiB".formatted(file, MAX_BYTES >> 20));
    }
    return new String(bytes, UTF_8);
  }

  private List<Entry> pairs(Line line) {
    List<Entry> pairs = new ArrayList<>();
    String text = line.text();
    Matcher pair = PAIR.matcher(text);
    for (int at = 0; at < text.length(); at = pair.end()) {
      if (!pair.region(at, text.length()).lookingAt()) {
        String found =
            SECRET.matcher(firstWord(text)).find()
                ? "other text on the line of a password"
                : "'%s'".formatted(excerpt(text.substring(at).strip()));
        meaningless(line.place(), firstWord(text), "expected Key=value, found " + found);
        break;
      }
      String value = pair.group(2) != null ? pair.group(2) : pair.group(3);
      pairs.add(new Entry(pair.group(1), value, line.place(), List.of()));
    }
    return pairs;
  }

  private static String firstWord(String text) {
    Matcher word = FIRST_WORD.matcher(text);
    return word.lookingAt() ? word.group(1) : "";
  }

  private void meaningless(Place place, String key, String message) {
    if (release == null) {
      throw place.problem(message);
    }
    slips.add(new Slip(place, key, message));
  }

  private void add(List<Entry> pairs, Place place) {
    if (!pairs.isEmpty() && kind.takesAttributes(pairs.get(0).key())) {
      Entry first = pairs.get(0);
      entries.add(new Entry(first.key(), first.value(), place, pairs.subList(1, pairs.size())));
      return;
    }
    if (release != null && pairs.size() > 1 && SECRET.matcher(pairs.get(0).key()).find()) {
      // What looks like a second key may be the rest of the password.
      slips.add(
          new Slip(
              place,
              pairs.get(0).key(),
              "a password must be alone on its line, and in quotes if it has blanks"));
      entries.add(pairs.get(0));
      return;
    }
    if (pairs.size() > 1) {
      String key = excerpt(pairs.get(1).key());
      slips.add(new Slip(place, key, key + " needs a line of its own"));
    }
    entries.addAll(pairs);
  }

  private void include(String written, Place place) throws IOException {
    Optional<String> cluster =
        written.contains("%c")
            ? new SlurmConf(main, entries, slips, List.of()).value("ClusterName")
            : Optional.of("");
    if (cluster.isEmpty()) {
      meaningless(place, INCLUDE_KEY, "Include uses %c before ClusterName is set");
      return;
    }
    Path target = resolve(written.replace("%c", cluster.get().toLowerCase(Locale.ROOT)), place);
    boolean wildcard = written.contains("*");
    if (wildcard) {
      slips.add(
          new Slip(place, INCLUDE_KEY, "Include has a wildcard, which Slurm does not expand"));
    }
    for (Path file :
        !wildcard ? List.of(target) : release == null ? matches(target, place) : List.<Path>of()) {
      if (open.contains(file.toAbsolutePath().normalize())) {
        meaningless(place, INCLUDE_KEY, file + " includes itself");
        continue;
      }
      if (open.size() > MAX_DEPTH || --filesLeft < 0) {
        throw place.problem(
            "includes go more than %d deep or name more than %d files"
                .formatted(MAX_DEPTH, MAX_FILES));
      }
      if (!root.has(file) || Files.isDirectory(root.real(file))) {
        throw new IOException("%s: the included file %s does not exist".formatted(place, file));
      }
      // Sites include /dev/null as a placeholder; a pipe or a terminal would never end.
      if (Files.isRegularFile(root.real(file))) {
        readFile(file);
      }
    }
  }

  /** Up to 22.05 a relative name starts at the including file, later at slurm.conf. */
  private Path resolve(String name, Place place) {
    Path besideMain = root.resolve(main, name);
    Path besideIncluder = root.resolve(place.file(), name);
    if (besideIncluder.normalize().equals(besideMain.normalize())) {
      return besideMain;
    }
    if (release != null) {
      boolean old = release.isBefore(Release.V23_02);
      Path sought = old ? besideIncluder : besideMain;
      Path other = old ? besideMain : besideIncluder;
      if (root.has(sought) || !root.has(other)) {
        return sought;
      }
      String message = "to Slurm %s this Include means %s, not %s; write an absolute path";
      slips.add(new Slip(place, INCLUDE_KEY, message.formatted(release, sought, other)));
      return other;
    }
    if (root.has(besideIncluder) && root.has(besideMain)) {
      throw place.problem(
          "Include means %s up to Slurm 22.05 and %s later; write an absolute path"
              .formatted(besideIncluder, besideMain));
    }
    return root.has(besideIncluder) ? besideIncluder : besideMain;
  }

  private static List<Path> matches(Path pattern, Place place) throws IOException {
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
