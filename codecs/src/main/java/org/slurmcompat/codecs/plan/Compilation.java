package org.slurmcompat.codecs.plan;

import java.util.Deque;
import java.util.Set;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.LayoutError;
import org.slurmcompat.codecs.layout.Layouts;

/**
 * What the records of one plan share while they are compiled.
 *
 * @param open the source records being compiled, innermost first
 */
record Compilation(
    Layouts layouts, Direction direction, Slots slots, Set<Loss> losses, Deque<Scanner> open) {
  void lose(String what, boolean ignorable) {
    losses.add(new Loss(what, direction.isRequest() && !ignorable));
  }

  LayoutError error(Field field, String problem) {
    return new LayoutError(
        "%s: %s %s (%s to %s)"
            .formatted(field.origin(), field.name(), problem, direction.from(), direction.to()));
  }
}
