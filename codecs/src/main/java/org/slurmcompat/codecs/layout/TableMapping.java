package org.slurmcompat.codecs.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import org.slurmcompat.codecs.Refusal;

/** A table's numbers in one release, mapped to those of another. */
public final class TableMapping implements LongUnaryOperator {
  private static final int MAX_STAND_INS = 8;

  private final Table table;
  private final Direction direction;
  private final Type.Scalar sourceType;
  private final Type.Scalar targetType;
  private final long valueMask;
  private final long[] sourceValues;
  private final long[] targetValues;
  private final Table.Entry[] movedFlags;
  private final long[] movedTo;
  private final long keptBits;
  private final long knownBits;
  private final List<Table.Entry> lost = new ArrayList<>();

  public TableMapping(
      Table table, Direction direction, Type.Scalar sourceType, Type.Scalar targetType) {
    this.table = table;
    this.direction = direction;
    this.sourceType = sourceType;
    this.targetType = targetType;
    this.valueMask = table.valueMask();
    SortedMap<Long, Long> values = new TreeMap<>();
    Map<Table.Entry, Long> moved = new LinkedHashMap<>();
    long kept = 0;
    long known = valueMask;
    for (Table.Entry entry : table.entries(direction.from())) {
      Optional<Long> target = counterpart(entry).map(Table.Entry::number);
      known |= entry.number();
      if (target.isEmpty()) {
        lost.add(entry);
      } else if (!entry.isFlag()) {
        values.put(entry.number(), target.get());
      } else if (target.get() == entry.number() && Long.bitCount(entry.number()) == 1) {
        kept |= entry.number();
      } else {
        moved.put(entry, target.get());
      }
    }
    sourceValues = values.keySet().stream().mapToLong(Long::longValue).toArray();
    targetValues = values.values().stream().mapToLong(Long::longValue).toArray();
    movedFlags = moved.keySet().toArray(Table.Entry[]::new);
    movedTo = moved.values().stream().mapToLong(Long::longValue).toArray();
    keptBits = kept;
    knownBits = known;
  }

  private Optional<Table.Entry> counterpart(Table.Entry entry) {
    Optional<Table.Entry> row = Optional.of(entry);
    for (int i = 0; i < MAX_STAND_INS && row.isPresent(); i++) {
      Optional<Table.Entry> same = inTarget(row.get().name());
      String standIn = row.get().standIn();
      if (same.isPresent() || standIn == null) {
        return same;
      }
      row = table.entry(standIn, direction.from());
      if (row.isEmpty()) {
        return inTarget(standIn);
      }
    }
    return Optional.empty();
  }

  private Optional<Table.Entry> inTarget(String name) {
    return table
        .entry(name, direction.to())
        .filter(entry -> (entry.number() & targetType.infinite()) == entry.number());
  }

  /** The rows of the source release that have no place in the target. */
  public List<Table.Entry> lost() {
    return List.copyOf(lost);
  }

  @Override
  public long applyAsLong(long number) {
    if (sourceType.isSentinel(number) && Arrays.binarySearch(sourceValues, number) < 0) {
      return targetType.sentinelLike(number);
    }
    if (direction.isRequest()) {
      refuseLostFlags(number);
    }
    long result = (number & keptBits) | (valueMask == 0 ? 0 : value(number & valueMask));
    for (int i = 0; i < movedFlags.length; i++) {
      long bits = movedFlags[i].number();
      if ((number & bits) == bits) {
        result |= movedTo[i];
      }
    }
    return result;
  }

  private long value(long number) {
    int index = Arrays.binarySearch(sourceValues, number);
    if (index >= 0) {
      return targetValues[index];
    }
    Optional<Table.Entry> entry = table.value(number, direction.from());
    if (entry.isEmpty() && table.isSameEverywhere(number)) {
      return number;
    }
    if (direction.isRequest() && !entry.map(Table.Entry::ignorable).orElse(false)) {
      throw entry.map(this::lacking).orElseGet(() -> unknown(number));
    }
    return table.fallback(direction.to()).map(Table.Entry::number).orElse(0L);
  }

  private void refuseLostFlags(long number) {
    for (Table.Entry entry : lost) {
      if (entry.isFlag() && !entry.ignorable() && (number & entry.number()) == entry.number()) {
        throw lacking(entry);
      }
    }
    if ((number & ~knownBits) != 0) {
      throw unknown(number & ~knownBits);
    }
  }

  private Refusal lacking(Table.Entry entry) {
    return direction.lacking(
        entry.label(), release -> table.entry(entry.name(), release).isPresent());
  }

  private Refusal unknown(long number) {
    return new Refusal(
        "%s 0x%x of Slurm %s has no known meaning in %s"
            .formatted(table.name(), number, direction.from(), direction.to()));
  }
}
