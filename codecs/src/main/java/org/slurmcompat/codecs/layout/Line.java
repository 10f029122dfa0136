package org.slurmcompat.codecs.layout;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slurmcompat.matrix.ReleaseSpan;

/** One line of a layout file, as words, with the lines indented under it. */
record Line(String origin, List<String> words, ReleaseSpan span, List<Line> children) {
  private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|#.*|\\S+");
  private static final Pattern SPAN =
      Pattern.compile("\\d\\d\\.\\d\\d(\\.\\.(\\d\\d\\.\\d\\d)?)?|\\.\\.\\d\\d\\.\\d\\d");
  private static final int INDENT = 2;

  /** The top-level lines of a file. A line's span is taken out of its words. */
  static List<Line> parse(String fileName, String text) {
    List<List<Line>> open = new ArrayList<>(List.of(new ArrayList<>()));
    int number = 0;
    for (String raw : text.lines().toList()) {
      String origin = fileName + ":" + ++number;
      List<String> words =
          WORD.matcher(raw)
              .results()
              .map(word -> word.group())
              .filter(word -> !word.startsWith("#"))
              .toList();
      if (words.isEmpty()) {
        continue;
      }
      int indent = raw.length() - raw.stripLeading().length();
      int depth = indent / INDENT;
      if (indent % INDENT != 0 || depth >= open.size()) {
        throw new LayoutError(origin + ": indent by two spaces a level");
      }
      Line line = at(origin, () -> of(origin, words));
      open.subList(depth + 1, open.size()).clear();
      open.get(depth).add(line);
      open.add(line.children);
    }
    return open.get(0);
  }

  private static Line of(String origin, List<String> words) {
    Map<Boolean, List<String>> isSpan =
        words.stream().collect(Collectors.partitioningBy(SPAN.asMatchPredicate()));
    List<String> spans = requireNonNull(isSpan.get(true));
    if (spans.size() > 1) {
      throw new IllegalArgumentException("a line takes one span");
    }
    ReleaseSpan span = spans.isEmpty() ? ReleaseSpan.ALL : ReleaseSpan.parse(spans.get(0));
    return new Line(origin, requireNonNull(isSpan.get(false)), span, new ArrayList<>());
  }

  static String unquote(String word) {
    boolean isQuoted = word.length() > 1 && word.startsWith("\"") && word.endsWith("\"");
    return isQuoted ? word.substring(1, word.length() - 1) : word;
  }

  String word(int index) {
    if (index >= words.size()) {
      throw error("the line ends too early");
    }
    return words.get(index);
  }

  /** Runs a step of parsing, and blames this line for a bad argument. */
  <T> T parsing(Supplier<T> step) {
    return at(origin, step);
  }

  LayoutError error(String problem) {
    return new LayoutError(origin + ": " + problem);
  }

  private static <T> T at(String origin, Supplier<T> step) {
    try {
      return step.get();
    } catch (IllegalArgumentException e) {
      throw new LayoutError(origin + ": " + e.getMessage());
    }
  }
}
