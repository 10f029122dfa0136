package org.slurmcompat.it.sweep;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** How a run ended, and how large its jobs and steps were and where they ran. */
final class Shape {
  static final List<String> SIZES =
      List.of("NumNodes", "NumCPUs", "NumTasks", "CPUs/Task", "Nodes", "CPUs", "Tasks");
  private static final Pattern OTHER_FACTS =
      Pattern.compile("exit|rows|NodeList|CPU_IDs|node|mask|stderr s[a-z]+: error: .*");

  private static final Pattern RESOURCES =
      Pattern.compile("TRES\\.(mem|gres/.*)|JOB_GRES|\\$CUDA_VISIBLE_DEVICES");

  private Shape() {}

  static Map<String, String> of(Outcome outcome) {
    return facts(outcome, name -> SIZES.contains(name) || OTHER_FACTS.matcher(name).matches());
  }

  /** The memory and GRES of each job and step, which an equivalent line must leave alone too. */
  static Map<String, String> resourcesOf(Outcome outcome) {
    return facts(outcome, RESOURCES.asMatchPredicate());
  }

  private static Map<String, String> facts(Outcome outcome, Predicate<String> isWanted) {
    Map<String, String> shape = new TreeMap<>();
    outcome
        .subjects()
        .forEach(
            (subject, facts) ->
                facts.forEach(
                    (name, value) -> {
                      if (isWanted.test(name)) {
                        shape.put(subject + ", " + name, value);
                      }
                    }));
    return shape;
  }
}
