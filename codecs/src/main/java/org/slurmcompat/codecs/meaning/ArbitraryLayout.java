package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;

/**
 * The tasks of a job with {@code --distribution=arbitrary}. From 23.11 the controller wants one
 * node name for each; up to 23.02 it wants each name once, and only the step has the whole list.
 */
final class ArbitraryLayout {
  static final long LAYOUT = 0xffff;
  private static final long ARBITRARY = 0x3;

  private ArbitraryLayout() {}

  static boolean isArbitrary(long distribution) {
    return (distribution & LAYOUT) == ARBITRARY;
  }

  static boolean onlyControllerListsTasks(Crossing crossing) {
    return crossing.from().isBefore(Release.V23_11) && crossing.to().isAtLeast(Release.V23_11);
  }

  static boolean onlyClientListsTasks(Crossing crossing) {
    return crossing.from().isAtLeast(Release.V23_11) && crossing.to().isBefore(Release.V23_11);
  }

  /** The task count, corrected where the controller will hold it against the list. */
  static Rule.OfNumber withListedTasks(Crossing crossing, Rule.OfNumber tasks) {
    if (!onlyControllerListsTasks(crossing)) {
      return tasks;
    }
    SourceField distribution = crossing.read("task_dist");
    SourceField nodes = crossing.read("req_nodes");
    return row ->
        isArbitrary(row.number(distribution))
            ? taskCount(tasks.apply(row), row.text(nodes))
            : tasks.apply(row);
  }

  /**
   * Without {@code -n}, an older sbatch or salloc counts the nodes in place of the list's entries.
   */
  static long taskCount(long sent, @Nullable String list) {
    List<String> names = Nodes.in(list);
    boolean isUncounted = sent == NO_VAL || sent == names.stream().distinct().count();
    return isUncounted && !names.isEmpty() ? names.size() : sent;
  }
}
