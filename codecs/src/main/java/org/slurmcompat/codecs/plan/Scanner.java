package org.slurmcompat.codecs.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.Guard;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.WireBytes;

/**
 * Finds where each field of a source record lies.
 *
 * <p>The record is cut into segments: numbers, then at most one field whose size varies. Only a
 * segment's start is stored, so a run of numbers costs one addition.
 */
final class Scanner implements Skipper {
  /**
   * One segment.
   *
   * @param tail skips the last field, unless that is a number or a text
   * @param guarded a field of the segment, if the segment is not always there
   */
  private record Segment(
      int fixedSize, boolean endsInText, @Nullable Skipper tail, @Nullable Located guarded) {}

  private final Map<String, Located> located = new HashMap<>();
  private final Segment[] segments;
  private final int firstSlot;

  Scanner(RecordLayout layout, Slots slots) {
    List<List<Field>> groups = segmentsOf(layout.fields());
    firstSlot = slots.reserve(groups.size() + 1);
    segments = new Segment[groups.size()];
    for (int i = 0; i < segments.length; i++) {
      segments[i] = locate(groups.get(i), firstSlot + i, slots);
    }
  }

  private static List<List<Field>> segmentsOf(List<Field> fields) {
    List<List<Field>> groups = new ArrayList<>();
    Field previous = null;
    for (Field field : fields) {
      if (previous == null
          || !(previous.type() instanceof Type.Scalar)
          || !previous.guards().equals(field.guards())) {
        groups.add(new ArrayList<>());
      }
      groups.get(groups.size() - 1).add(field);
      previous = field;
    }
    return groups;
  }

  private Segment locate(List<Field> fields, int slot, Slots slots) {
    int offset = 0;
    for (Field field : fields) {
      Located counter =
          field.type() instanceof Type.Counted counted ? field(counted.counter()) : null;
      Located gaps =
          field.type() instanceof Type.Counted counted && counted.gaps() != null
              ? field(counted.gaps())
              : null;
      List<Located.Condition> conditions = field.guards().stream().map(this::condition).toList();
      located.put(field.name(), new Located(field, slot, offset, conditions, counter, gaps));
      offset += field.type() instanceof Type.Scalar scalar ? scalar.size() : 0;
    }
    Located last = field(fields.get(fields.size() - 1).name());
    Type type = last.field().type();
    Skipper tail = null;
    if (type instanceof Type.Counted counted) {
      Items items = new Items(counted.item(), slots);
      tail =
          (run, position) -> items.skip(run, position, last.gaps(run).itemsAmong(last.count(run)));
    } else if (!(type instanceof Type.Scalar || type instanceof Type.Text)) {
      tail = Skipper.of(type, slots);
    }
    return new Segment(offset, type instanceof Type.Text, tail, last.isGuarded() ? last : null);
  }

  private Located.Condition condition(Guard guard) {
    Located subject = field(guard.subject());
    return new Located.Condition(subject, guard, Guard.leadingNumber(subject.field().type()));
  }

  boolean has(String name) {
    return located.containsKey(name);
  }

  Located field(String name) {
    return requireNonNull(located.get(name), name);
  }

  @Override
  public int skip(Run run, int position) {
    return scan(run, position, segments.length);
  }

  /** Locates every field, but leaves the end of the last one for its translation to find. */
  void scanToLastField(Run run, int position) {
    int last = segments.length - 1;
    Skipper.past(run, scan(run, position, last), segments[last].fixedSize);
  }

  /** The slot that holds the end of the record. */
  int endSlot() {
    return firstSlot + segments.length;
  }

  private int scan(Run run, int start, int segmentCount) {
    int[] slots = run.slots;
    int position = start;
    for (int i = 0; i < segmentCount; i++) {
      Segment segment = segments[i];
      slots[firstSlot + i] = position;
      if (segment.guarded != null && !segment.guarded.isPresent(run)) {
        continue;
      }
      position = Skipper.past(run, position, segment.fixedSize);
      if (segment.endsInText) {
        position = WireBytes.endOfText(run.in, position);
      } else if (segment.tail != null) {
        position = segment.tail.skip(run, position);
      }
    }
    slots[firstSlot + segmentCount] = position;
    return position;
  }
}
