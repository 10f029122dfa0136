package org.slurmcompat.matrix.plan;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slurmcompat.matrix.conf.ConfText;

/** Unified diffs that can be passed around: no password shows in them. */
final class Diffs {
  private static final int CONTEXT = 2;
  private static final Pattern PASSWORD = Pattern.compile("(?i)((?:Pass|Password|k_g)\\s*+=).*");

  private Diffs() {}

  /** The line of {@code before} that became a line of {@code after}, or that stood nearest. */
  static int lineBefore(int line, ConfText before, ConfText after) {
    int found = line;
    for (AbstractDelta<String> delta : DiffUtils.diff(before.shown(), after.shown()).getDeltas()) {
      Chunk<String> old = delta.getSource();
      Chunk<String> now = delta.getTarget();
      if (line > now.getPosition()) {
        found = old.getPosition() + old.size() + line - now.getPosition() - now.size();
        found = Math.max(found, old.getPosition() + 1);
      }
    }
    return found;
  }

  static String between(String name, ConfText before, ConfText after) {
    List<String> old = before.shown();
    return UnifiedDiffUtils.generateUnifiedDiff(
            name, name, old, DiffUtils.diff(old, after.shown()), CONTEXT)
        .stream()
        .map(line -> PASSWORD.matcher(line).replaceFirst("$1(hidden)") + "\n")
        .collect(Collectors.joining());
  }
}
