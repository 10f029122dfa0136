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
    Predicate<Row> isArbitrary = row -> (row.number(distribution) & LAYOUT) == ARBITRARY;
    if (crossing.fieldName().equals("req_nodes")) {
      return differ && !listsTasks
          ? Optional.of(
              Rule.value(
                  row -> isArbitrary.test(row) ? eachOnce(row.text(nodes)) : row.text(nodes)))
          : Optional.empty();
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
                      && row.number(tasks) != NO_VAL
                      && Nodes.in(row.text(nodes)).size() != row.number(tasks);
              return known.applyAsLong(lacksRepeats ? (asked & ~LAYOUT) | UNKNOWN : asked);
            }));
  }

  private static @Nullable String eachOnce(@Nullable String list) {
    List<String> names = Nodes.in(list);
    List<String> distinct = names.stream().distinct().toList();
    return distinct.size() == names.size() ? list : String.join(",", distinct);
  }
}
