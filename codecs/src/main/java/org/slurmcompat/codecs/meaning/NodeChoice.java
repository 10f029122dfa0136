package org.slurmcompat.codecs.meaning;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slurmcompat.matrix.Release;

/**
 * {@code --nodelist} with more nodes than {@code --nodes} allows. From 23.02 the controller chooses
 * among them. An older one rejects that, and so an older srun keeps the first.
 */
public final class NodeChoice implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    return isOpen(crossing) ? Optional.of(chosen(crossing)) : Optional.empty();
  }

  static boolean isOpen(Crossing crossing) {
    return crossing.from().isAtLeast(Release.V23_02) && crossing.to().isBefore(Release.V23_02);
  }

  static Rule.OfValue chosen(Crossing crossing) {
    SourceField list = crossing.read(crossing.fieldName());
    SourceField maxNodes = crossing.read("max_nodes");
    SourceField distribution = crossing.read("task_dist");
    Function<Row, List<String>> exclusions = exclusions(crossing);
    return row -> {
      List<String> names = Nodes.in(row.text(list)).stream().distinct().toList();
      long most = row.number(maxNodes);
      if (most == 0
          || names.size() <= most
          || ArbitraryLayout.isArbitrary(row.number(distribution))) {
        return row.text(list);
      }
      Set<String> excluded = Set.copyOf(exclusions.apply(row));
      // An excluded node is named only if the others are too few, and the controller rejects it.
      return names.stream()
          .sorted(Comparator.comparing(excluded::contains))
          .limit(most)
          .collect(Collectors.joining(","));
    };
  }

  /** Only a job may list a node that it excludes. Every release rejects such a step. */
  private static Function<Row, List<String>> exclusions(Crossing crossing) {
    if (!crossing.fieldName().equals("req_nodes")) {
      return row -> List.of();
    }
    SourceField excluded = crossing.read("exc_nodes");
    return row -> Nodes.in(row.text(excluded));
  }
}
