package org.slurmcompat.it.submission;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.User;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

/** Command lines that run in one script, each with an output of its own. */
public record Cases(List<String> lines) {
  private static final String END = "\036";

  /**
   * The lines that both ends of a pair know. A line may open with its releases: {@code
   * [..20.11,22.05..]}.
   */
  public static Cases knownTo(Pair pair, String table) {
    return where(
        table,
        knows -> knows.test(pair.client().release()) && knows.test(pair.controller().release()));
  }

  /** The lines that the client knows and the controller lacks. */
  public static Cases knownOnlyToClient(Pair pair, String table) {
    return where(
        table,
        knows -> knows.test(pair.client().release()) && !knows.test(pair.controller().release()));
  }

  private static boolean isIn(String spans, Release release) {
    return Arrays.stream(spans.split(","))
        .anyMatch(span -> ReleaseSpan.parse(span).contains(release));
  }

  private static Cases where(String table, Predicate<Predicate<Release>> wanted) {
    return new Cases(
        table
            .lines()
            .map(line -> line.startsWith("[") ? line : "[..] " + line)
            .map(line -> line.substring(1).split("] +", 2))
            .filter(spanAndLine -> wanted.test(release -> isIn(spanAndLine[0], release)))
            .map(spanAndLine -> spanAndLine[1])
            .toList());
  }

  /** What each line prints on both streams when it stands for the {@code %s} of a command. */
  public Map<String, String> run(Shell shell, User user, String command) {
    return run(shell, user, line -> command.replace("%s", line));
  }

  public Map<String, String> run(Shell shell, User user, UnaryOperator<String> command) {
    String script =
        lines.stream()
            .map(line -> "{ %s\n} 2>&1; printf %s\n".formatted(command.apply(line), END))
            .collect(Collectors.joining());
    Result result = shell.run(user, script);
    List<String> outputs = List.of(result.out().split(END, -1));
    assertThat(outputs).as(result.err()).hasSize(lines.size() + 1);
    Map<String, String> byLine = new LinkedHashMap<>();
    lines.forEach(line -> byLine.put(line, outputs.get(byLine.size()).strip()));
    return byLine;
  }

  /** Fails with the words in which two runs differ, line by line. */
  public static void assertAlike(Map<String, String> foreign, Map<String, String> own) {
    assertThat(own).isNotEmpty();
    assertThat(
            own.keySet().stream()
                .filter(line -> !words(foreign.get(line)).equals(words(own.get(line))))
                .map(
                    line ->
                        "%n%s%n  only foreign: %s%n  only own:     %s"
                            .formatted(
                                line,
                                only(foreign.get(line), own.get(line)),
                                only(own.get(line), foreign.get(line)))))
        .isEmpty();
  }

  private static List<String> only(String text, String other) {
    List<String> words = new ArrayList<>(words(text));
    words(other).forEach(words::remove);
    return words;
  }

  private static List<String> words(String text) {
    return List.of(text.split("\\s+"));
  }
}
