package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Optional;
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
    return row -> {
      List<String> names = Nodes.in(row.text(list)).stream().distinct().toList();
      long most = row.number(maxNodes);
      return most == 0
              || names.size() <= most
              || ArbitraryLayout.isArbitrary(row.number(distribution))
          ? row.text(list)
          : String.join(",", names.subList(0, (int) most));
    };
  }
}
