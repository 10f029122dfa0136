package org.slurmcompat.it.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.User;

/** Times one script on several routes in turn, so that the machine's moods touch all alike. */
final class InTurn {
  private InTurn() {}

  /** For each route and one run, in milliseconds: the median time, and the mean processor time. */
  record Times(Map<String, Double> medians, Map<String, Double> processorMillis) {}

  static Map<String, Double> medians(
      Map<String, Shell> routes, String script, int turns, int runsPerTurn) {
    return measure(routes, script, turns, runsPerTurn).medians();
  }

  static Times measure(Map<String, Shell> routes, String script, int turns, int runsPerTurn) {
    // The last line holds the seconds of user and of system time.
    String timed =
        "TIMEFORMAT='%%3U %%3S'; { time for ((run = 0; run < %d; run++)); do start=${EPOCHREALTIME/.}; { %s; } >/dev/null 2>&3; echo $((${EPOCHREALTIME/.} - start)); done; } 3>&2 2>&1"
            .formatted(runsPerTurn, script);
    Map<String, List<Double>> times = new LinkedHashMap<>();
    Map<String, Double> processor = new LinkedHashMap<>();
    for (int turn = 0; turn < turns; turn++) {
      routes.forEach(
          (name, shell) -> {
            List<String> lines = shell.output(User.ALICE, timed).lines().toList();
            for (String micros : lines.subList(0, runsPerTurn)) {
              times
                  .computeIfAbsent(name, unused -> new ArrayList<>())
                  .add(Long.parseLong(micros) / 1e3);
            }
            double seconds =
                Stream.of(lines.get(runsPerTurn).split(" ")).mapToDouble(Double::parseDouble).sum();
            processor.merge(name, seconds * 1e3 / turns / runsPerTurn, Double::sum);
          });
    }
    Map<String, Double> medians = new LinkedHashMap<>();
    times.forEach(
        (name, each) -> medians.put(name, each.stream().sorted().toList().get(each.size() / 2)));
    return new Times(medians, processor);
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
