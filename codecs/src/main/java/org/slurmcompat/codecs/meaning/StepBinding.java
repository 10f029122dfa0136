package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;
import org.slurmcompat.matrix.script.SrunOptions;

/**
 * How a step binds tasks to resources. Unasked, srun binds what it asks per task: GPUs from 21.08,
 * anything from 23.11. A cluster that cannot do so gets only what the user asked for by name.
 */
public final class StepBinding implements Meaning {
  /** Their srun binds {@code --gpus-per-task=a100:1} in words that their nodes misread alike. */
  private static final ReleaseSpan REPEATS_TYPE = ReleaseSpan.parse("21.08..23.02");

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Release from = crossing.from();
    Release to = crossing.to();
    if (from == to || (REPEATS_TYPE.contains(from) && REPEATS_TYPE.contains(to))) {
      return Optional.empty();
    }
    SourceField bind = crossing.read("tres_bind");
    if (onlyClusterImplies(from, to) && crossing.has("tres_per_task")) {
      return Optional.of(withImplied(crossing, bind));
    }
    SourceField perTask = from.isAtLeast(Release.V21_08) ? crossing.read("tres_per_task") : null;
    Direction direction = crossing.direction();
    boolean mayBeStale = from.isAtLeast(Release.V23_11) && to.isBefore(Release.V23_11);
    Predicate<Row> dropsPerTask = dropsPerTask(crossing);
    return Optional.of(
        Rule.value(
            row -> {
              List<TresCount> counts =
                  TresCount.parse(perTask == null ? null : row.text(perTask), from);
              List<TresBinding> sent =
                  TresBinding.parse(row.text(bind)).stream()
                      .filter(binding -> !(binding.isPerTask() && dropsPerTask.test(row)))
                      .filter(binding -> !ZeroGpusPerTask.isBoundFor(binding, from, to))
                      .toList();
              List<TresCount> unbindable =
                  counts.stream()
                      .filter(item -> to.isBefore(item.isGpu() ? Release.V21_08 : Release.V23_11))
                      .toList();
              return Tres.bindings(
                  TresBinding.withoutImplied(
                      mayBeStale ? TresBinding.renewed(sent, counts) : sent, unbindable),
                  direction);
            }));
  }

  /**
   * A binding that srun has inherited is no reason to refuse its step. A launch does not show what
   * was typed, but comes only after a request that did.
   */
  private static Predicate<Row> dropsPerTask(Crossing crossing) {
    if (crossing.from().isBefore(Release.V23_11) || crossing.to().isAtLeast(Release.V21_08)) {
      return row -> false;
    }
    if (!crossing.has("submit_line")) {
      return row -> true;
    }
    SourceField commandLine = crossing.read("submit_line");
    Function<Row, SrunOptions> typed = TypedLine.options(crossing);
    return row -> !row.isNull(commandLine) && !bindsPerTask(typed.apply(row));
  }

  private static boolean bindsPerTask(SrunOptions typed) {
    return Stream.of("--gpu-bind", "--tres-bind")
        .flatMap(option -> typed.value(option).stream())
        .anyMatch(binding -> binding.contains("per_task:"));
  }

  static boolean onlyClusterImplies(Release client, Release cluster) {
    return client.isBefore(Release.V21_08) && cluster.isAtLeast(Release.V21_08);
  }

  /** Where the cluster's own srun fails to bind GPUs with a type, an older one's stay unbound. */
  static List<TresCount> bindable(List<TresCount> perTask, Release cluster) {
    return perTask.stream()
        .filter(item -> !REPEATS_TYPE.contains(cluster) || item.name().equals(item.resource()))
        .toList();
  }

  /** For the controller. The launch gets it from {@link GpusOfEachTask}. */
  private static Rule withImplied(Crossing crossing, SourceField bind) {
    SourceField perTask = crossing.read("tres_per_task");
    Direction direction = crossing.direction();
    return Rule.value(
        row ->
            Tres.bindings(
                TresBinding.withImplied(
                    TresBinding.parse(row.text(bind)),
                    bindable(TresCount.parse(row.text(perTask), direction.from()), direction.to())),
                direction));
  }
}
