package org.slurmcompat.it.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.submission.Cases;

class ConfigurationIT {
  @EachPair(translatedOnly = true)
  void showsEverySettingThatBothReleasesHave(Pair pair) {
    Map<String, String> foreign = settings(pair.foreign());
    Map<String, String> own = settings(pair.own());
    foreign.keySet().retainAll(own.keySet());
    own.keySet().retainAll(foreign.keySet());

    assertThat(foreign).hasSizeGreaterThan(150);
    assertThat(foreign.get("SLURM_VERSION")).startsWith(pair.controller().toString());
    // This one compares the client's own slurm.conf with the controller's.
    own.remove("HASH_VAL");
    Cases.assertAlike(foreign, own);
  }

  /** Each release has its own letter case, order of flags, and words for on, off and unset. */
  private static String comparable(String value) {
    return Stream.of(
            value
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^yes$", "1")
                .replaceFirst("^no$", "0")
                .replaceFirst("^unknown$", "(null)")
                .replaceFirst("^infinite$", "none")
                .split(","))
        .sorted()
        .collect(Collectors.joining(","));
  }

  private static Map<String, String> settings(Shell shell) {
    return shell
        .output(ALICE, "scontrol show config")
        .lines()
        .map(line -> line.split(" += ?", 2))
        .filter(keyAndValue -> keyAndValue.length == 2)
        .collect(
            Collectors.toMap(
                setting -> setting[0],
                setting -> comparable(setting[1]),
                (first, later) -> first,
                TreeMap::new));
  }
}
