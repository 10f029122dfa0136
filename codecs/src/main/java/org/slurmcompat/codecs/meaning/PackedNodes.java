package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * The most nodes of a step that packs its tasks. From 21.08 srun asks for anything from one node to
 * all of its job's, and the controller takes the fewest. An older one takes all, even without a
 * task for each.
 */
public final class PackedNodes implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isBefore(Release.V21_08) || crossing.to().isAtLeast(Release.V21_08)) {
      return Optional.empty();
    }
    SourceField distribution = crossing.read("task_dist");
    SourceField minNodes = crossing.read("min_nodes");
    SourceField maxNodes = crossing.read("max_nodes");
    SourceField tasks = crossing.read("num_tasks");
    return Optional.of(
        Rule.number(
            row -> {
              long most = row.number(maxNodes);
              return (row.number(distribution) & PackVariable.PACK) == 0
                  ? most
                  : Math.min(most, Math.max(row.number(minNodes), row.number(tasks)));
            }));
  }
}
