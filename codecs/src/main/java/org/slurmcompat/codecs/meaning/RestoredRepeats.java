package org.slurmcompat.codecs.meaning;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.slurmcompat.matrix.Release;

/**
 * The node list of an {@link ArbitraryLayout} from which an older command has dropped the repeats.
 * Its own controller deals the tasks out evenly. A newer one fills the first node, unless the list
 * names a node for each task, which it obeys from 26.05.
 */
final class RestoredRepeats {
  private static final int MOST_TASKS = 0xffff;

  private RestoredRepeats() {}

  static boolean isExpected(Crossing crossing) {
    return ArbitraryLayout.onlyControllerListsTasks(crossing)
        && crossing.to().isAtLeast(Release.V26_05);
  }

  static Predicate<Row> isNeeded(Crossing crossing) {
    if (!isExpected(crossing)) {
      return row -> false;
    }
    SourceField distribution = crossing.read("task_dist");
    SourceField list = crossing.read("req_nodes");
    SourceField tasks = crossing.read("num_tasks");
    return row -> {
      if (!ArbitraryLayout.isArbitrary(row.number(distribution))) {
        return false;
      }
      int listed = Nodes.in(row.text(list)).size();
      return listed > 0 && listed < row.number(tasks) && row.number(tasks) <= MOST_TASKS;
    };
  }

  static Rule.OfValue list(Crossing crossing) {
    Predicate<Row> isNeeded = isNeeded(crossing);
    SourceField list = crossing.read("req_nodes");
    SourceField tasks = crossing.read("num_tasks");
    return row ->
        isNeeded.test(row)
            ? dealtOut(Nodes.in(row.text(list)), (int) row.number(tasks))
            : row.text(list);
  }

  private static String dealtOut(List<String> nodes, int tasks) {
    return IntStream.range(0, tasks)
        .mapToObj(task -> nodes.get(task % nodes.size()))
        .collect(joining(","));
  }
}
