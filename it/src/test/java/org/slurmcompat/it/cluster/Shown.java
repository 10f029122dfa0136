package org.slurmcompat.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What {@code scontrol --oneliner show} prints, of which each release has more or other keys. */
record Shown(List<Map<String, String>> records) {
  private static final Pattern KEY = Pattern.compile("(?:^| )([A-Za-z][\\w\\[\\]]*)=");
  private static final Pattern MOMENT = Pattern.compile("(?<=@)[\\d:T-]+");

  /** These move by themselves. */
  private static final Set<String> LIVE = Set.of("CPULoad", "FreeMem", "LastBusyTime");

  static Shown of(String output) {
    return new Shown(output.lines().map(Shown::pairs).filter(pairs -> !pairs.isEmpty()).toList());
  }

  private static Map<String, String> pairs(String line) {
    List<MatchResult> keys = KEY.matcher(line).results().toList();
    Map<String, String> pairs = new TreeMap<>();
    for (int i = 0; i < keys.size(); i++) {
      String value =
          line.substring(
              keys.get(i).end(), i + 1 < keys.size() ? keys.get(i + 1).start() : line.length());
      pairs.put(keys.get(i).group(1), MOMENT.matcher(value.strip()).replaceAll(""));
    }
    pairs.keySet().removeAll(LIVE);
    return pairs;
  }

  /** Requires the same records, and the same value for each key that both print. */
  void assertAgreesWith(Shown own, String... printedDifferently) {
    assertThat(records).isNotEmpty().hasSameSizeAs(own.records);
    for (int i = 0; i < records.size(); i++) {
      Map<String, String> shared = new TreeMap<>(own.records.get(i));
      shared.keySet().retainAll(records.get(i).keySet());
      assertThat(shared).hasSizeGreaterThan(own.records.get(i).size() / 2);
      List.of(printedDifferently).forEach(shared::remove);
      assertThat(records.get(i)).containsAllEntriesOf(shared);
    }
  }
}
