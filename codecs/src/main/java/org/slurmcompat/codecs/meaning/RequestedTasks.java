package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;
import java.util.function.Predicate;

/** A job's task count, where the client leaves it to a cluster that expects it from the client. */
public final class RequestedTasks implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (ImpliedTasks.isOpen(crossing)) {
      return Optional.of(withImplied(crossing));
    }
    Rule.OfNumber counted = corrected(crossing, GpuTasks.counted(crossing));
    Predicate<Row> isLeftOpen = NodeRange.isLeftOpen(crossing);
    return Optional.of(Rule.number(row -> isLeftOpen.test(row) ? NO_VAL : counted.apply(row)));
  }

  /** A newer client's count, or the one that an older command would have sent in its place. */
  static Rule.OfNumber withImplied(Crossing crossing) {
    SourceField tasks = crossing.read("num_tasks");
    Rule.OfNumber implied = ImpliedTasks.of(crossing);
    return row -> row.number(tasks) == NO_VAL ? implied.apply(row) : row.number(tasks);
  }

  /** An older client's count, made to agree with the nodes as a newer controller reads them. */
  static Rule.OfNumber corrected(Crossing crossing, Rule.OfNumber tasks) {
    return FilledNodes.roundedUp(crossing, ArbitraryLayout.withListedTasks(crossing, tasks));
  }
}
