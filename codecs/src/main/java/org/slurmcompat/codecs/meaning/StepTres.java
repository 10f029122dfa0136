package org.slurmcompat.codecs.meaning;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** What a step asks in all or per task. Unlike a job's, these lists count CPUs from 21.08. */
public final class StepTres implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    String name = crossing.fieldName();
    Release from = crossing.from();
    Release to = crossing.to();
    if (!crossing.has(name) || Tres.spellAlike(from, to)) {
      return Optional.empty();
    }
    SourceField field = crossing.read(name);
    boolean listsCpus = to.isAtLeast(Release.V21_08);
    boolean isOfRequest = name.equals("tres_per_task") && crossing.has("num_tasks");
    return Optional.of(
        Rule.value(
            row -> {
              List<TresCount> items =
                  withLastCounts(TresCount.parse(row.text(field), from), from).stream()
                      .filter(item -> listsCpus || !item.isCpu())
                      .distinct()
                      .toList();
              return isOfRequest
                  ? perTask(ZeroGpusPerTask.leftOut(items, from, to), to)
                  : TresCount.spell(items, to, name.equals("tres_per_task"));
            }));
  }

  /** 23.02's srun passes on the list of a newer job's variable, and adds its own options to it. */
  private static Collection<TresCount> withLastCounts(List<TresCount> items, Release client) {
    if (client != Release.V23_02) {
      return items;
    }
    Map<String, TresCount> byName = new LinkedHashMap<>();
    items.forEach(item -> byName.put(item.name(), item));
    return byName.values();
  }

  /**
   * From 24.05 a step request lists its CPUs twice, and the controller reads the older spelling.
   */
  static @Nullable String perTask(List<TresCount> items, Release controller) {
    String spelled = TresCount.spell(items, controller, true);
    String cpus = cpusOnly(items, controller);
    return cpus == null || controller.isBefore(Release.V24_05) ? spelled : spelled + "," + cpus;
  }

  static @Nullable String cpusOnly(List<TresCount> items, Release controller) {
    return TresCount.spell(items.stream().filter(TresCount::isCpu).toList(), controller, false);
  }

  /** Puts the CPUs of each task first in the list of a step request. */
  static void addCpus(Struct step, long cpus, Release release) {
    List<TresCount> items = new ArrayList<>(TresCount.parse(step.text("tres_per_task"), release));
    items.add(0, TresCount.cpus(Long.toString(cpus)));
    step.set("tres_per_task", perTask(items, release));
  }

  static void removeCpus(Struct step, Release release) {
    List<TresCount> others =
        TresCount.parse(step.text("tres_per_task"), release).stream()
            .filter(item -> !item.isCpu())
            .toList();
    step.set("tres_per_task", perTask(others, release));
  }

  /** A step request has the CPUs of all its tasks in two places. */
  static void setTotalCpus(Struct step, long cpus, Release release) {
    TresCount total = TresCount.cpus(Long.toString(cpus));
    List<TresCount> perStep =
        TresCount.parse(step.text("tres_per_step"), release).stream()
            .map(item -> item.isCpu() ? total : item)
            .toList();
    step.set("cpu_count", cpus).set("tres_per_step", TresCount.spell(perStep, release, false));
  }

  /** Whether a step request or a launch lists the CPUs of each task. */
  static boolean namesCpus(Struct request, Release release) {
    return namesCpus(request.text("tres_per_task"), release);
  }

  static boolean namesCpus(@Nullable String perTask, Release release) {
    return TresCount.parse(perTask, release).stream().anyMatch(TresCount::isCpu);
  }

  /** A step request that names none, not even as "none", gets those of its job. */
  static boolean namesGres(Struct step, Release release) {
    return items(step, release).anyMatch(item -> !item.isCpu());
  }

  static boolean asksForGpus(Struct step, Release release) {
    return items(step, release).anyMatch(item -> item.isGpu() && !item.isZero());
  }

  private static Stream<TresCount> items(Struct step, Release release) {
    return Stream.of("tres_per_step", "tres_per_node", "tres_per_socket", "tres_per_task")
        .flatMap(list -> TresCount.parse(step.text(list), release).stream());
  }
}
