package org.slurmcompat.it.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.User;

/** Times one script on several routes in turn, so that the machine's moods touch all alike. */
final class InTurn {
  private InTurn() {}

  /** The median of each route, in milliseconds. */
  static Map<String, Double> medians(
      Map<String, Shell> routes, String script, int turns, int runsPerTurn) {
    String timed =
        "for ((run = 0; run < %d; run++)); do start=${EPOCHREALTIME/.}; { %s; } >/dev/null; echo $((${EPOCHREALTIME/.} - start)); done"
            .formatted(runsPerTurn, script);
    Map<String, List<Double>> times = new LinkedHashMap<>();
    for (int turn = 0; turn < turns; turn++) {
      routes.forEach(
          (name, shell) ->
              shell
                  .output(User.ALICE, timed)
                  .lines()
                  .forEach(
                      micros ->
                          times
                              .computeIfAbsent(name, unused -> new ArrayList<>())
                              .add(Long.parseLong(micros) / 1e3)));
    }
    Map<String, Double> medians = new LinkedHashMap<>();
    times.forEach(
        (name, each) -> medians.put(name, each.stream().sorted().toList().get(each.size() / 2)));
    return medians;
  }

  /** One line: each route's figure, and its ratio to that of the first. */
  static void print(String subject, Map<String, Double> figures, String unit) {
    double first = figures.values().iterator().next();
    StringBuilder line = new StringBuilder("%-24s".formatted(subject));
    figures.forEach(
        (name, figure) ->
            line.append(
                String.format(
                    Locale.ROOT, "  %s %.1f %s (%.2f)", name, figure, unit, figure / first)));
    System.out.println(line);
  }
}
