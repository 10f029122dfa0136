package org.slurmcompat.it.sweep;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** How a run ended, and how large its jobs and steps were and where they ran. */
final class Shape {
  static final List<String> SIZES =
      List.of("NumNodes", "NumCPUs", "NumTasks", "CPUs/Task", "Nodes", "CPUs", "Tasks");
  private static final Pattern OTHER_FACTS =
      Pattern.compile("exit|rows|NodeList|CPU_IDs|node|mask|stderr s[a-z]+: error: .*");

  private Shape() {}

  static Map<String, String> of(Outcome outcome) {
    Map<String, String> shape = new TreeMap<>();
    outcome
        .subjects()
        .forEach(
            (subject, facts) ->
                facts.forEach(
                    (name, value) -> {
                      if (SIZES.contains(name) || OTHER_FACTS.matcher(name).matches()) {
                        shape.put(subject + ", " + name, value);
                      }
                    }));
    return shape;
  }
}
