package org.slurmcompat.codecs.value;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.Guard;
import org.slurmcompat.codecs.layout.LayoutError;
import org.slurmcompat.codecs.layout.Literal;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.layout.Type;

/** Writes a tree of values. A field that a struct lacks gets its default, or else zero. */
public final class Encoder {
  private Encoder() {}

  public static byte[] encode(RecordLayout layout, Struct struct) {
    return encode(new Type.Nested(layout), struct);
  }

  public static byte[] encode(Type type, @Nullable Object value) {
    Sink out = new Sink(64);
    write(out, type, value);
    return out.toByteArray();
  }

  /** What stands for a field that nobody gave a value. */
  public static @Nullable Object defaultOf(Field field) {
    Literal fallback = field.fallback();
    return fallback != null ? fallback.value() : Literal.EMPTY;
  }

  /** Writes a value; of a {@link Type.Counted} sequence, only the items. */
  public static void write(Sink out, Type type, @Nullable Object value) {
    if (type instanceof Type.Scalar scalar) {
      out.number(scalar, isBlank(value) ? 0 : ((Number) requireNonNull(value)).longValue());
    } else if (type instanceof Type.Text text) {
      out.text(text, isBlank(value) ? null : (String) value);
    } else if (type instanceof Type.Nested nested) {
      writeRecord(
          out, nested.layout(), isBlank(value) ? new Struct() : (Struct) requireNonNull(value));
    } else if (type instanceof Type.Prefixed sequence) {
      boolean isNull = value == null && sequence.nullable();
      out.number(sequence.count(), isNull ? sequence.count().noVal() : items(value).size());
      items(value).forEach(item -> write(out, sequence.item(), item));
    } else if (type instanceof Type.Counted sequence) {
      items(value).forEach(item -> write(out, sequence.item(), item));
    } else {
      int start = out.beginSized();
      if (value != null) {
        write(out, ((Type.Sized) type).content(), value);
      }
      out.endSized(start);
    }
  }

  /** The items of a sequence's value. */
  public static List<?> items(@Nullable Object value) {
    return isBlank(value) ? List.of() : (List<?>) requireNonNull(value);
  }

  private static boolean isBlank(@Nullable Object value) {
    return value == null || value.equals(Literal.EMPTY);
  }

  private static void writeRecord(Sink out, RecordLayout layout, Struct struct) {
    Map<String, Long> leadingNumbers = new HashMap<>();
    for (Field field : layout.fields()) {
      if (!field.guards().stream().allMatch(guard -> holds(guard, leadingNumbers))) {
        continue;
      }
      Type type = field.type();
      Object value =
          struct.has(field.name()) ? struct.get(field.name()) : absent(field, layout, struct);
      int start = out.size();
      if (type instanceof Type.Counted counted) {
        long count = leadingNumbers.getOrDefault(counted.counter(), 0L);
        Type.Scalar counter = Guard.leadingNumber(layout.field(counted.counter()).type());
        List<?> items = exactly(count == counter.noVal() ? 0 : count, field, items(value));
        value = Gaps.in(struct, counted).leftOutOf(items);
      }
      write(out, type, value);
      if (!(type instanceof Type.Counted || type instanceof Type.Nested)) {
        leadingNumbers.put(field.name(), out.numberAt(start, Guard.leadingNumber(type)));
      }
    }
  }

  private static boolean holds(Guard guard, Map<String, Long> leadingNumbers) {
    Long subject = leadingNumbers.get(guard.subject());
    return subject != null && guard.holds(subject);
  }

  /** An absent counter is the size of what it counts. */
  private static @Nullable Object absent(Field field, RecordLayout layout, Struct struct) {
    for (Field sequence : layout.countedBy(field.name())) {
      if (struct.get(sequence.name()) instanceof List<?> items) {
        return items.size();
      }
    }
    return defaultOf(field);
  }

  private static List<?> exactly(long count, Field field, List<?> items) {
    if (items.isEmpty()) {
      return Collections.nCopies(Math.toIntExact(count), Literal.EMPTY);
    }
    if (items.size() != count) {
      throw new LayoutError(
          "%s: %d items under a counter of %d".formatted(field.origin(), items.size(), count));
    }
    return items;
  }
}
