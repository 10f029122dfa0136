package org.slurmcompat.codecs.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.Guard;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.meaning.SourceField;
import org.slurmcompat.codecs.value.Decoder;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.Gaps;
import org.slurmcompat.codecs.value.WireBytes;

/** A source field, and how to find it once its record has been scanned. */
final class Located implements SourceField {
  /** The count of a null list. */
  static final long NULL_LIST = -1;

  private final Field field;
  private final int slot;
  private final int offset;
  private final int fixedSize;
  private final Condition[] conditions;
  private final @Nullable Located counter;
  private final @Nullable Located gaps;

  /** A guard with its subject located. */
  record Condition(Located subject, Guard guard, Type.Scalar number) {
    boolean holds(Run run) {
      return subject.isPresent(run)
          && guard.holds(WireBytes.number(run.in, subject.start(run), number));
    }
  }

  /**
   * Locates a field.
   *
   * @param slot holds the start of the field's segment; the next slot holds its end
   * @param offset the bytes of fixed-size fields before this one in the segment
   */
  Located(
      Field field,
      int slot,
      int offset,
      List<Condition> conditions,
      @Nullable Located counter,
      @Nullable Located gaps) {
    this.field = field;
    this.slot = slot;
    this.offset = offset;
    this.fixedSize = field.type() instanceof Type.Scalar scalar ? scalar.size() : -1;
    this.conditions = conditions.toArray(Condition[]::new);
    this.counter = counter;
    this.gaps = gaps;
  }

  @Override
  public Field field() {
    return field;
  }

  int startSlot() {
    return slot;
  }

  int startOffset() {
    return offset;
  }

  int endSlot() {
    return fixedSize < 0 ? slot + 1 : slot;
  }

  int endOffset() {
    return fixedSize < 0 ? 0 : offset + fixedSize;
  }

  int start(Run run) {
    return run.slots[slot] + offset;
  }

  int end(Run run) {
    return run.slots[endSlot()] + endOffset();
  }

  boolean isGuarded() {
    return conditions.length > 0;
  }

  boolean isPresent(Run run) {
    for (Condition condition : conditions) {
      if (!condition.holds(run)) {
        return false;
      }
    }
    return true;
  }

  /** The count of a sequence as the wire gives it, or {@link #NULL_LIST}. */
  long count(Run run) {
    if (!isPresent(run)) {
      return NULL_LIST;
    }
    if (counter == null) {
      return countAt(run, start(run), (Type.Prefixed) field.type());
    }
    long count = counter.isPresent(run) ? counter.number(run) : 0;
    return count == ((Type.Scalar) counter.field.type()).noVal() ? NULL_LIST : checked(count);
  }

  /** The places among {@link #count} that have no item on the wire. */
  Gaps gaps(Run run) {
    return gaps == null ? Gaps.NONE : Gaps.of(gaps.value(run));
  }

  static long countAt(Run run, int position, Type.Prefixed sequence) {
    long count = WireBytes.number(run.in, position, sequence.count());
    return sequence.nullable() && count == sequence.count().noVal() ? NULL_LIST : count;
  }

  private static long checked(long count) {
    if (count < 0) {
      throw new MalformedMessage("a count exceeds the message");
    }
    return count;
  }

  /** Where the first item of a sequence lies. */
  int itemsStart(Run run) {
    return start(run) + field.type().minimumSize();
  }

  long number(Run run) {
    if (isPresent(run)) {
      return WireBytes.number(run.in, start(run), (Type.Scalar) field.type());
    }
    return Encoder.defaultOf(field) instanceof Long number ? number : 0;
  }

  @Nullable String text(Run run) {
    if (isPresent(run)) {
      return WireBytes.text(run.in, start(run), (Type.Text) field.type());
    }
    return Encoder.defaultOf(field) instanceof String text ? text : null;
  }

  @Nullable Object value(Run run) {
    Type type = field.type();
    if (type instanceof Type.Counted counted) {
      return new Decoder(run.in, start(run))
          .readItems(counted.item(), Math.max(0, count(run)), gaps(run));
    }
    return isPresent(run)
        ? new Decoder(run.in, start(run)).read(type)
        : new Decoder(Encoder.encode(type, Encoder.defaultOf(field)), 0).read(type);
  }
}
