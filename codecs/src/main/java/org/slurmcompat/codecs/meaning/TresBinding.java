package org.slurmcompat.codecs.meaning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/**
 * How tasks are bound to one generic resource: {@code gpu:closest} up to 23.02, {@code
 * gres/gpu:closest} since.
 */
record TresBinding(String resource, String method) {
  private static final String PER_TASK = "per_task:";

  static List<TresBinding> parse(@Nullable String list) {
    if (list == null) {
      return List.of();
    }
    return Arrays.stream(list.split("[+;]", -1))
        .filter(item -> !item.isEmpty())
        // Up to 23.02 srun repeats the type of --gpus-per-task=t4:1 here.
        .map(item -> item.replaceFirst("(?<=per_task:)[^:,]+:(?=\\d+$)", ""))
        .map(item -> item.replaceFirst("^gres/", "").split(":", 2))
        .map(parts -> new TresBinding(parts[0], parts.length == 2 ? parts[1] : ""))
        .toList();
  }

  /** Spells a list as the reader's own commands would; null if there is nothing to say. */
  static @Nullable String spell(List<TresBinding> bindings, Release reader) {
    boolean general = reader.isAtLeast(Release.V23_11);
    return bindings.isEmpty()
        ? null
        : bindings.stream()
            .map(
                binding ->
                    general
                        ? "gres/" + binding.resource + ":" + binding.method
                        : binding.resource + ":" + binding.gpuMethod())
            .collect(Collectors.joining(general ? "+" : ";"));
  }

  /** From 23.11 a submitting command binds whatever is asked per task, unless told how. */
  static List<TresBinding> withImplied(List<TresBinding> bindings, List<TresCount> perTask) {
    List<TresBinding> all = new ArrayList<>(bindings);
    countsByResource(perTask)
        .forEach(
            (resource, count) -> {
              if (bindings.stream().noneMatch(binding -> binding.resource.equals(resource))) {
                all.add(new TresBinding(resource, PER_TASK + count));
              }
            });
    return all;
  }

  /** Leaves what the user asked for by name. Older releases derive the rest in srun, or lack it. */
  static List<TresBinding> withoutImplied(List<TresBinding> bindings, List<TresCount> perTask) {
    List<TresBinding> asked = new ArrayList<>(bindings);
    asked.removeAll(withImplied(List.of(), perTask));
    // Up to 24.11 the implied count is that of a resource's first type, not the sum.
    perTask.forEach(
        item -> asked.remove(new TresBinding(item.resource(), PER_TASK + item.count())));
    return asked;
  }

  /**
   * From 23.11 srun inherits the binding that its job implied, also where it asks for fewer GPUs.
   * An older one would have implied its own.
   */
  static List<TresBinding> renewed(List<TresBinding> bindings, List<TresCount> perTask) {
    Map<String, Long> counts = countsByResource(perTask);
    return bindings.stream()
        .map(
            binding -> {
              long count = counts.getOrDefault(binding.resource, Long.MAX_VALUE);
              return binding.isPerTask() && binding.count() > count
                  ? new TresBinding(binding.resource, PER_TASK + count)
                  : binding;
            })
        .toList();
  }

  boolean isPerTask() {
    return method.matches(PER_TASK + "\\d{1,9}");
  }

  private long count() {
    return Long.parseLong(method.substring(PER_TASK.length()));
  }

  /** The method as {@code --gpu-bind} takes it in every release. */
  String gpuMethod() {
    return method.replaceFirst("^((?:verbose,)?(?:map|mask)):", "$1_gpu:");
  }

  /** Refuses a binding that the controller would not understand. */
  void requireKnown(Direction request) {
    if (!resource.equals("gpu")) {
      require("--tres-bind for " + resource, Release.V23_11, request);
    }
    String plain = method.replaceFirst("^verbose,", "");
    if (plain.startsWith(PER_TASK) || plain.equals("none")) {
      require("--gpu-bind=" + method, Release.V21_08, request);
    } else if (plain.startsWith("single:") || !plain.equals(method)) {
      require("--gpu-bind=" + method, Release.V20_11, request);
    }
  }

  private static void require(String option, Release since, Direction request) {
    if (request.to().isBefore(since)) {
      throw request.lacking(option, release -> release.isAtLeast(since));
    }
  }

  private static Map<String, Long> countsByResource(List<TresCount> perTask) {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (TresCount item : perTask) {
      if (item.kind() == TresCount.Kind.GRES && item.count().matches("|[1-9]\\d{0,8}")) {
        long count = item.count().isEmpty() ? 1 : Long.parseLong(item.count());
        counts.merge(item.resource(), count, Long::sum);
      }
    }
    return counts;
  }
}
