package org.slurmcompat.it.misconf;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.Vocabulary;

/** Changes the site of it/misconfs as people and upgrades do. A seed fixes every choice. */
final class Mutator {
  private static final String MAIN = "slurm.conf";
  private static final Pattern PAIR = Pattern.compile("(\\w+)=(\"[^\"]*\"|\\S+)");

  private final Map<String, List<String>> site;
  private final Map<String, List<String>> data;
  private final List<String> values;
  private final Set<String> fixed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final List<String> keys;
  private final Random random;

  Mutator(Release release, long seed) {
    site = Sections.read("site.txt", release);
    data = Sections.read("changes.txt", release);
    values = words("values");
    fixed.addAll(words("fixed"));
    keys =
        Stream.concat(names("keys.table").map(key -> MAIN + ":" + key), names("file-keys.table"))
            .toList();
    random = new Random(seed * 100 + release.number());
  }

  Mutant untouched() {
    return new Mutant(site, MAIN, List.of("no change"));
  }

  /** Different mutants, each with one or two changes to one file. */
  List<Mutant> draw(int count) {
    Map<Map<String, List<String>>, Mutant> drawn = new LinkedHashMap<>();
    while (drawn.size() < count) {
      String file = random.nextBoolean() ? MAIN : pick(List.copyOf(site.keySet()));
      Optional<Mutant> mutant = change(new Mutant(site, file, List.of()));
      if (random.nextInt(4) == 0) {
        mutant = mutant.flatMap(this::change);
      }
      mutant
          .filter(it -> !it.files().equals(site) && keepsItsSettingsForTheHost(it))
          .ifPresent(it -> drawn.putIfAbsent(it.files(), it));
    }
    return List.copyOf(drawn.values());
  }

  Mutant adding(String file, String line) {
    return new Mutant(site, file, List.of()).adding(line);
  }

  /** One mutant for each listed line. */
  List<Mutant> listed() {
    return site.keySet().stream()
        .flatMap(file -> listed(file).stream().map(line -> adding(file, line)))
        .toList();
  }

  /** One mutant for each key with a number, and one with a word. */
  List<Mutant> eachKey() {
    List<Mutant> all = new ArrayList<>();
    for (String file : site.keySet()) {
      Mutant base = new Mutant(site, file, List.of());
      for (String value : List.of("0", "banana")) {
        keysOf(file, "").forEach(key -> all.add(base.adding(key + "=" + value)));
        for (int i = 0; i < base.lines().size(); i++) {
          String line = base.lines().get(i);
          if (i + 1 == base.lines().size() || !start(base.lines().get(i + 1)).equals(start(line))) {
            for (String attribute : attributesOf(file, line)) {
              all.add(base.replacing(i, "%s %s=%s".formatted(line, attribute, value)));
            }
          }
        }
      }
    }
    return all;
  }

  private Optional<Mutant> change(Mutant mutant) {
    int kind = random.nextInt(100);
    if (kind < 22) {
      return any(listed(mutant.file())).map(mutant::adding);
    }
    if (kind < 44) {
      return any(keysOf(mutant.file(), "")).map(key -> mutant.adding(key + "=" + pick(values)));
    }
    if (mutant.lines().isEmpty()) {
      return Optional.empty();
    }
    int index = random.nextInt(mutant.lines().size());
    if (kind < 54) {
      String line = mutant.lines().get(index);
      return any(attributesOf(mutant.file(), line))
          .map(key -> mutant.replacing(index, "%s %s=%s".formatted(line, key, pick(values))));
    }
    return kind < 80 ? changePair(mutant, index) : Optional.of(changeForm(mutant, index));
  }

  private Optional<Mutant> changePair(Mutant mutant, int index) {
    String line = mutant.lines().get(index);
    Optional<MatchResult> chosen = any(PAIR.matcher(line).results().toList());
    if (chosen.isEmpty()) {
      return Optional.empty();
    }
    MatchResult pair = chosen.get();
    String key = pair.group(1);
    String value = pair.group(2);
    int kind = random.nextInt(8);
    if (kind < 4 && isFixed(mutant.file(), key)) {
      return Optional.empty();
    }
    String text =
        switch (kind) {
          case 0, 1 -> key + "=" + pick(values);
          case 2 -> key + "=" + slip(value);
          case 3 -> key + "=" + otherCase(value);
          case 4 -> slip(key) + "=" + value;
          case 5 -> otherCase(key) + "=" + value;
          case 6 -> key + pick(List.of(" = ", " ", "==", ":", "+=")) + value;
          default -> pick(List.of("", key + "=", key + "=\"" + value + "\""));
        };
    if (text.contains("==") && isFixed(mutant.file(), key)) {
      return Optional.empty();
    }
    return Optional.of(
        mutant.replacing(
            index, line.substring(0, pair.start()) + text + line.substring(pair.end())));
  }

  private Mutant changeForm(Mutant mutant, int index) {
    List<String> lines = mutant.lines();
    String line = lines.get(index);
    String part = "part%d.conf".formatted(mutant.changes().size());
    return switch (random.nextInt(12)) {
      case 0, 1 -> mutant.replacing(index);
      case 2 -> mutant.replacing(index, line, line);
      case 3 -> mutant.replacing(index, line + pick(List.of(" # why", "#why", " why", " ; why")));
      case 4 -> mutant.replacing(index, pick(List.of("  ", "\t", "# ", "// ")) + line);
      case 5 -> mutant.replacing(index, line.replaceFirst(" |$", " \\\\\n  "));
      case 6 -> mutant.replacing(index, line + " " + pick(lines));
      case 7 -> mutant.with(lines.stream().map(it -> it + "\r").toList(), "CRLF");
      case 8 -> mutant.replacing(0, "\uFEFF" + lines.get(0));
      case 9 -> mutant.with(List.of(), "empty the file");
      default ->
          mutant
              .replacing(index, pick(List.of("Include ", "include\t", " Include ")) + part)
              .with(part, List.of(line), "that file has the line");
    };
  }

  /** Without these lines Slurm turns to the host's cgroups, or to another node's name. */
  private boolean keepsItsSettingsForTheHost(Mutant mutant) {
    return Stream.of("ProctrackType=", "CgroupPlugin=", "NodeName=n1 Sockets", "SlurmdParameters=")
        .allMatch(start -> !has(site, start) || has(mutant.files(), start));
  }

  private static boolean has(Map<String, List<String>> files, String start) {
    return files.values().stream()
        .flatMap(List::stream)
        .anyMatch(line -> line.strip().regionMatches(true, 0, start, 0, start.length()));
  }

  private String slip(String word) {
    int at = random.nextInt(word.length());
    return word.substring(0, at)
        + pick(List.of("", "x", word.substring(at, at + 1).repeat(2)))
        + word.substring(at + 1);
  }

  private String otherCase(String word) {
    return random.nextBoolean() ? word.toLowerCase(Locale.ROOT) : word.toUpperCase(Locale.ROOT);
  }

  private List<String> attributesOf(String file, String line) {
    return Stream.concat(keysOf(file, start(line) + ".").stream(), keysOf(file, "*.").stream())
        .toList();
  }

  private List<String> keysOf(String file, String owner) {
    String prefix = file + ":" + owner;
    return keys.stream()
        .filter(key -> key.startsWith(prefix))
        .map(key -> key.substring(prefix.length()))
        .filter(key -> !key.contains(".") && !isFixed(file, key))
        .toList();
  }

  private boolean isFixed(String file, String key) {
    return fixed.contains(key) || fixed.contains(file + ":" + key);
  }

  private static String start(String line) {
    return line.replaceFirst("(?s)=.*", "");
  }

  private List<String> listed(String section) {
    return Objects.requireNonNullElse(data.get(section), List.of());
  }

  private List<String> words(String section) {
    return listed(section).stream().flatMap(Pattern.compile(" ")::splitAsStream).toList();
  }

  private static Stream<String> names(String table) {
    return NameTable.load(Vocabulary.class, table, UnaryOperator.identity()).rows().stream()
        .map(Row::name);
  }

  private <T> Optional<T> any(List<T> choices) {
    return choices.isEmpty() ? Optional.empty() : Optional.of(pick(choices));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
