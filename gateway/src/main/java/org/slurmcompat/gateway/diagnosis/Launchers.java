package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.SlurmCommands;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Verdict;

/**
 * Finds installations of PRRTE, which starts Open MPI 5's processes, that would meet in one job.
 */
public final class Launchers {
  private static final List<String> NAMES = List.of("prterun", "prted", "prte");
  private static final Pattern VERSION = Pattern.compile("\\(PRR?TE\\) v?(\\d[\\w.]*)");

  private Launchers() {}

  public static Verdict onPath(Programs programs) throws IOException {
    Map<Path, Path> byDirectory = new LinkedHashMap<>();
    for (String directory : programs.environment().getOrDefault("PATH", "").split(":", -1)) {
      for (String name : NAMES) {
        Optional<Path> file = SlurmCommands.onPath(name, Map.of("PATH", directory));
        if (file.isPresent()) {
          byDirectory.putIfAbsent(file.get().toRealPath().resolveSibling(""), file.get());
        }
      }
    }
    if (byDirectory.size() < 2) {
      return Verdict.CLEAN;
    }
    Set<String> versions = new HashSet<>();
    List<String> found = new ArrayList<>();
    for (Path launcher : byDirectory.values()) {
      Matcher version = VERSION.matcher(programs.run(launcher, "--version").text());
      boolean told = version.find();
      versions.add(told ? version.group(1) : launcher.toString());
      found.add(launcher + ": " + (told ? version.group(1) : "version unknown"));
    }
    return versions.size() < 2
        ? Verdict.CLEAN
        : Verdict.of(
            List.of(Rules.get("component.prrte").warning("PATH", String.join("; ", found))));
  }
}
