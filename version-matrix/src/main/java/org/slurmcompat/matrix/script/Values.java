package org.slurmcompat.matrix.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;
import org.slurmcompat.matrix.rules.Finding;

/** The forms of value that sbatch, salloc and srun take, from values.table. */
final class Values {
  /** Longer values are not judged, since matching them could exhaust the stack. */
  private static final int MAX_CHARS = 200;

  private static final Pattern PART = Pattern.compile("\\$[A-Z]+");
  private static final Map<String, Grammar> BY_OPTION = load();

  private record Form(ReleaseSpan releases, Pattern pattern) {}

  private record Grammar(String advice, List<Form> forms) {
    boolean takes(String value, Release release) {
      return forms.stream()
          .anyMatch(it -> it.releases().contains(release) && it.pattern().matcher(value).matches());
    }
  }

  private Values() {}

  static Optional<Finding> check(Review review, String command, String option, Word value) {
    Grammar grammar = BY_OPTION.get(option);
    if (grammar == null
        || !value.isExact()
        || value.text().length() > MAX_CHARS
        || grammar.takes(value.text(), review.release)) {
      return Optional.empty();
    }
    Set<Release> taking = EnumSet.allOf(Release.class);
    taking.removeIf(release -> !grammar.takes(value.text(), release));
    String what = "%s %s=%s".formatted(command, option, value.shown());
    String advice = "Write %s.".formatted(grammar.advice());
    if (!taking.isEmpty()) {
      NameTable.Row row = new NameTable.Row(option, taking, Set.of(), advice);
      return Optional.of(review.absent(row, what, option, value));
    }
    String unexpanded = value.text().contains("$") ? " sbatch expands no variable." : "";
    return Optional.of(
        review
            .error("script.value", value, option, what + " is not a valid value")
            .withRemedy(advice + unexpanded));
  }

  private static Map<String, Grammar> load() {
    Map<String, String> parts = new HashMap<>();
    Map<String, Grammar> grammars = new HashMap<>();
    List<Form> forms = new ArrayList<>();
    for (String line : lines()) {
      String[] cells = line.strip().split(line.startsWith("--") ? ": " : "\\s+", 2);
      if (line.startsWith("--")) {
        forms = new ArrayList<>();
        for (String option : cells[0].split(" ", -1)) {
          grammars.put(option, new Grammar(cells[1], forms));
        }
        continue;
      }
      String pattern =
          PART.matcher(cells[1])
              .replaceAll(
                  part -> Matcher.quoteReplacement(requireNonNull(parts.get(part.group()))));
      if (line.startsWith("$")) {
        parts.put(cells[0], "(?:" + pattern + ")");
      } else {
        forms.add(
            new Form(
                ReleaseSpan.parse(cells[0]), Pattern.compile(pattern, Pattern.CASE_INSENSITIVE)));
      }
    }
    return grammars;
  }

  private static List<String> lines() {
    try (InputStream in = requireNonNull(Values.class.getResourceAsStream("values.table"))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
