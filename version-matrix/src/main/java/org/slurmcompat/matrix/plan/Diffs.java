package org.slurmcompat.matrix.plan;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slurmcompat.matrix.conf.ConfText;

/** Unified diffs that can be passed around: no password shows in them. */
final class Diffs {
  private static final int CONTEXT = 2;
  private static final Pattern PASSWORD = Pattern.compile("(?i)((?:Pass|Password|k_g)\\s*+=).*");

  private Diffs() {}

  static String between(Path file, ConfText before, ConfText after) {
    List<String> old = before.shown();
    String name = file.toString();
    return UnifiedDiffUtils.generateUnifiedDiff(
            name, name, old, DiffUtils.diff(old, after.shown()), CONTEXT)
        .stream()
        .map(line -> PASSWORD.matcher(line).replaceFirst("$1(hidden)") + "\n")
        .collect(Collectors.joining());
  }
}
