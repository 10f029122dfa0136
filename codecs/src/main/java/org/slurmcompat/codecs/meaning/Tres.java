package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/**
 * Lists of trackable resources. Two GPUs are {@code gpu:2} up to 20.11, {@code gres:gpu:2} up to
 * 23.02 and {@code gres/gpu:2} since; per task they are {@code gres/gpu=2} from 24.05. The field's
 * name tells which kind of list it holds.
 */
public final class Tres implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    String name = crossing.fieldName();
    Release from = crossing.from();
    Release to = crossing.to();
    if (!crossing.has(name) || name.equals("tres_freq") || spellAlike(from, to)) {
      return Optional.empty();
    }
    Direction direction = crossing.direction();
    Function<String, @Nullable String> respell =
        switch (name) {
          case "tres_bind" -> text -> bindings(TresBinding.parse(text), direction);
          case "tres_per_task" -> text -> perTask(TresCount.parse(text, from), direction);
          default -> text -> TresCount.spell(TresCount.parse(text, from), to, false);
        };
    // In an update, an empty list clears what the job had, and so carries over.
    return Optional.of(new Rule.Respelling(crossing.read(name), respell));
  }

  static boolean spellAlike(Release one, Release other) {
    return Stream.of(Release.V21_08, Release.V23_02, Release.V23_11, Release.V24_05)
        .allMatch(change -> one.isAtLeast(change) == other.isAtLeast(change));
  }

  /** Before 23.11 the CPUs of a task have a field of their own and no place in this list. */
  static @Nullable String perTask(List<TresCount> items, Direction direction) {
    Release to = direction.to();
    if (direction.isRequest()
        && to.isBefore(Release.V23_02)
        && items.stream().anyMatch(item -> item.kind() == TresCount.Kind.LICENSE)) {
      throw direction.lacking(
          "--tres-per-task with a licence", release -> release.isAtLeast(Release.V23_02));
    }
    boolean listsCpus = to.isAtLeast(Release.V23_11);
    return TresCount.spell(
        items.stream().filter(item -> listsCpus || !item.isCpu()).toList(), to, true);
  }

  static @Nullable String bindings(List<TresBinding> bindings, Direction direction) {
    Release to = direction.to();
    if (direction.isRequest()) {
      bindings.forEach(binding -> binding.requireKnown(direction));
    }
    return TresBinding.spell(bindings, to);
  }
}
