package org.slurmcompat.it.jobs;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What scontrol prints, by key, without what each release's client spells in its own way. */
final class Shown {
  private static final Pattern PAIR = Pattern.compile("(?<![^\\s])([A-Z][\\w:/]*)=(\\S*)");

  private Shown() {}

  /** One map for each paragraph. */
  static List<Map<String, String>> records(String output) {
    return Stream.of(output.split("\n\n", -1)).map(Shown::fields).toList();
  }

  private static Map<String, String> fields(String record) {
    return PAIR.matcher(plain(record).replace("=(null)", "="))
        .results()
        .collect(
            Collectors.toMap(
                pair -> pair.group(1),
                pair -> pair.group(2),
                (one, other) -> one + " " + other,
                TreeMap::new));
  }

  /** Two GPUs are gpu:2, gres:gpu:2 or gres/gpu:2, and a task's CPUs cpu:2 or cpu=2. */
  static String plain(String output) {
    return output.replaceAll("gres[:/]", "").replaceAll("(?<=TresPerTask=\\S{0,99})cpu:", "cpu=");
  }
}
