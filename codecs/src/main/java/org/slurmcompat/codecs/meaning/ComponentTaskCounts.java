package org.slurmcompat.codecs.meaning;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slurmcompat.codecs.value.Encoder;

/** From 25.05 a heterogeneous launch lists how many tasks each component has. */
public final class ComponentTaskCounts implements Meaning {
  private static final long MAX_COMPONENTS = 128;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    SourceField steps = crossing.read("het_step_count");
    SourceField componentOfEachTask = crossing.read("het_task_components");
    return Optional.of(
        Rule.value(
            row -> {
              // Components keep the job's numbers, which have gaps if the step skips some.
              Map<Long, Long> tasks = new TreeMap<>();
              Encoder.items(row.value(componentOfEachTask))
                  .forEach(component -> tasks.merge((Long) component, 1L, Long::sum));
              return Stream.concat(tasks.values().stream(), Stream.generate(() -> 0L))
                  .limit(Math.min(row.number(steps), MAX_COMPONENTS))
                  .toList();
            }));
  }
}
