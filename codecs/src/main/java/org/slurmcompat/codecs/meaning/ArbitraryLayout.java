package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;

/**
 * The nodes of a job with {@code --distribution=arbitrary}. From 23.11 the controller wants one
 * name for each task; up to 23.02 it wants each name once, and only the step has the whole list.
 */
public final class ArbitraryLayout implements Meaning {
  private static final long NO_VAL = 0xfffffffeL;
  private static final long LAYOUT = 0xffff;
  private static final long ARBITRARY = 0x3;
  private static final long UNKNOWN = 0x2000;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    boolean listsTasks = crossing.to().isAtLeast(Release.V23_11);
    boolean differ = listsTasks != crossing.from().isAtLeast(Release.V23_11);
    SourceField distribution = crossing.read("task_dist");
    SourceField nodes = crossing.read("req_nodes");
    Predicate<Row> isArbitrary = row -> isArbitrary(row.number(distribution));
    if (crossing.fieldName().equals("min_cpus")) {
      return differ && listsTasks ? Optional.of(cpusOfListedTasks(crossing)) : Optional.empty();
    }
    if (crossing.fieldName().equals("req_nodes")) {
      boolean dropsRepeats = differ && !listsTasks;
      if (!dropsRepeats && !NodeChoice.isOpen(crossing)) {
        return Optional.empty();
      }
      Rule.OfValue other =
          NodeChoice.isOpen(crossing) ? NodeChoice.chosen(crossing) : row -> row.text(nodes);
      return Optional.of(
          Rule.value(
              row ->
                  dropsRepeats && isArbitrary.test(row)
                      ? eachOnce(row.text(nodes))
                      : other.apply(row)));
    }
    LongUnaryOperator known = crossing.mapping("TaskDistribution", distribution);
    SourceField tasks = crossing.read("num_tasks");
    return Optional.of(
        Rule.number(
            row -> {
              long asked = row.number(distribution);
              // The repeats are gone, so the job gets its nodes as any other, as it did up to
              // 23.02.
              boolean lacksRepeats =
                  differ
                      && listsTasks
                      && isArbitrary.test(row)
                      && Nodes.in(row.text(nodes)).size()
                          != taskCount(row.number(tasks), row.text(nodes));
              return known.applyAsLong(lacksRepeats ? (asked & ~LAYOUT) | UNKNOWN : asked);
            }));
  }

  /**
   * Without {@code -n}, an older sbatch or salloc counts the nodes in place of the list's entries.
   */
  static Rule.OfNumber withListedTasks(Crossing crossing, Rule.OfNumber tasks) {
    if (crossing.from().isAtLeast(Release.V23_11) || crossing.to().isBefore(Release.V23_11)) {
      return tasks;
    }
    SourceField distribution = crossing.read("task_dist");
    SourceField nodes = crossing.read("req_nodes");
    return row ->
        isArbitrary(row.number(distribution))
            ? taskCount(tasks.apply(row), row.text(nodes))
            : tasks.apply(row);
  }

  private static Rule cpusOfListedTasks(Crossing crossing) {
    SourceField cpus = crossing.read("min_cpus");
    SourceField tasks = crossing.read("num_tasks");
    Rule.OfNumber listed = withListedTasks(crossing, row -> row.number(tasks));
    return Rule.number(
        row -> {
          long counted = row.number(tasks);
          boolean isShared = counted != 0 && counted != NO_VAL && row.number(cpus) % counted == 0;
          return isShared ? row.number(cpus) / counted * listed.apply(row) : row.number(cpus);
        });
  }

  private static long taskCount(long sent, @Nullable String list) {
    List<String> names = Nodes.in(list);
    boolean isUncounted = sent == NO_VAL || sent == names.stream().distinct().count();
    return isUncounted && !names.isEmpty() ? names.size() : sent;
  }

  static boolean isArbitrary(long distribution) {
    return (distribution & LAYOUT) == ARBITRARY;
  }

  private static @Nullable String eachOnce(@Nullable String list) {
    List<String> names = Nodes.in(list);
    List<String> distinct = names.stream().distinct().toList();
    return distinct.size() == names.size() ? list : String.join(",", distinct);
  }
}
