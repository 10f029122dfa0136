package org.slurmcompat.codecs.plan;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.Guard;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.layout.Type;

/** Remembers where the target's counters and the subjects of its guards were written. */
final class Written {
  private static final int NOT_WRITTEN = -1;

  private final RecordLayout target;
  private final Map<String, Integer> slotOf = new HashMap<>();
  private final int firstSlot;

  Written(RecordLayout target, Slots slots) {
    this.target = target;
    Set<String> names = new LinkedHashSet<>();
    for (Field field : target.fields()) {
      field.guards().forEach(guard -> names.add(guard.subject()));
      if (field.type() instanceof Type.Counted counted) {
        names.add(counted.counter());
      }
    }
    firstSlot = slots.reserve(names.size());
    names.forEach(name -> slotOf.put(name, firstSlot + slotOf.size()));
  }

  /** Forgets the previous record's positions; nothing where there are none to keep. */
  List<Step> reset() {
    int end = firstSlot + slotOf.size();
    return slotOf.isEmpty()
        ? List.of()
        : List.of(run -> Arrays.fill(run.slots, firstSlot, end, NOT_WRITTEN));
  }

  /** The step to run before the field is written, if a later field depends on it. */
  List<Step> mark(Field field) {
    if (!slotOf.containsKey(field.name())) {
      return List.of();
    }
    int slot = slot(field.name());
    return List.of(run -> run.slots[slot] = run.out.size());
  }

  Predicate<Run> condition(List<Guard> guards) {
    return guards.stream().map(this::holds).reduce(Predicate::and).orElseThrow();
  }

  private Predicate<Run> holds(Guard guard) {
    int slot = slot(guard.subject());
    Type.Scalar number = numberOf(guard.subject());
    return run ->
        run.slots[slot] != NOT_WRITTEN && guard.holds(run.out.numberAt(run.slots[slot], number));
  }

  Counter counter(Type.Counted sequence) {
    String name = sequence.counter();
    return new Counter(name, slot(name), numberOf(name), target.countedBy(name).size() > 1);
  }

  private int slot(String name) {
    return requireNonNull(slotOf.get(name));
  }

  private Type.Scalar numberOf(String name) {
    return Guard.leadingNumber(target.field(name).type());
  }

  /** A counter in the output. */
  record Counter(String name, int slot, Type.Scalar type, boolean isShared) {
    long count(Run run) {
      long count = run.slots[slot] == NOT_WRITTEN ? 0 : run.out.numberAt(run.slots[slot], type);
      return count == type.noVal() ? 0 : count;
    }

    /** Makes the counter agree with the items that follow it. */
    void settle(Run run, long items) {
      if (count(run) == items) {
        return;
      }
      if (isShared
          || run.slots[slot] == NOT_WRITTEN
          || Long.compareUnsigned(items, type.noVal()) >= 0) {
        throw new MalformedMessage(
            "%d items stand where %s says %d".formatted(items, name, count(run)));
      }
      run.out.patch(run.slots[slot], type, items);
    }
  }
}
