package org.slurmcompat.codecs.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.Guard;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.layout.Type;

/** Reads bytes into a tree of values. */
public final class Decoder {
  private final byte[] bytes;
  private int position;

  public Decoder(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  /** Decodes a body to its last byte. */
  public static Struct decode(RecordLayout layout, byte[] body) {
    Struct struct = new Struct();
    decodeInto(struct, layout, body);
    return struct;
  }

  /** As {@link #decode}; after a failure {@code struct} holds what had been read. */
  public static void decodeInto(Struct struct, RecordLayout layout, byte[] body) {
    Decoder decoder = new Decoder(body, 0);
    decoder.readInto(struct, layout);
    WireBytes.requireEnd(decoder.position, body.length);
  }

  public int position() {
    return position;
  }

  /** Reads one value of any type but {@link Type.Counted}. */
  public @Nullable Object read(Type type) {
    return readItems(type, 1).get(0);
  }

  /** Reads the items of a {@link Type.Counted} sequence. */
  public List<@Nullable Object> readItems(Type item, long count) {
    List<@Nullable Object> items = new ArrayList<>();
    fill(items, item, count);
    return items;
  }

  /** As {@link #readItems(Type, long)}, with null for each gap. */
  public List<@Nullable Object> readItems(Type item, long count, Gaps gaps) {
    List<@Nullable Object> items = new ArrayList<>();
    fill(items, item, count, gaps);
    return items;
  }

  /** Reads one record, leaving the position after it. */
  public void readInto(Struct struct, RecordLayout layout) {
    Map<String, Integer> starts = new HashMap<>();
    for (Field field : layout.fields()) {
      if (!field.guards().isEmpty()
          && !field.guards().stream().allMatch(guard -> holds(guard, layout, starts))) {
        continue;
      }
      starts.put(field.name(), position);
      try {
        if (field.type() instanceof Type.Counted counted) {
          List<@Nullable Object> items = new ArrayList<>();
          struct.set(field.name(), items);
          fill(items, counted.item(), count(counted, layout, struct), Gaps.in(struct, counted));
        } else {
          deliver(field.type(), value -> struct.set(field.name(), value));
        }
      } catch (MalformedMessage e) {
        throw new MalformedMessage(field.name() + ": " + e.getMessage());
      }
    }
  }

  private static long count(Type.Counted counted, RecordLayout layout, Struct struct) {
    long count = struct.has(counted.counter()) ? struct.number(counted.counter()) : 0;
    return count == Guard.leadingNumber(layout.field(counted.counter()).type()).noVal() ? 0 : count;
  }

  private boolean holds(Guard guard, RecordLayout layout, Map<String, Integer> starts) {
    Integer start = starts.get(guard.subject());
    Type.Scalar number = Guard.leadingNumber(layout.field(guard.subject()).type());
    return start != null && guard.holds(WireBytes.number(bytes, start, number));
  }

  /** Hands a container over before filling it, so that a failure leaves what was read. */
  private void deliver(Type type, Consumer<@Nullable Object> into) {
    if (type instanceof Type.Scalar scalar) {
      into.accept(number(scalar));
    } else if (type instanceof Type.Text text) {
      into.accept(WireBytes.text(bytes, position, text));
      position = WireBytes.endOfText(bytes, position);
    } else if (type instanceof Type.Nested nested) {
      Struct struct = new Struct();
      into.accept(struct);
      readInto(struct, nested.layout());
    } else if (type instanceof Type.Prefixed sequence) {
      long count = number(sequence.count());
      if (sequence.nullable() && count == sequence.count().noVal()) {
        into.accept(null);
      } else {
        List<@Nullable Object> items = new ArrayList<>();
        into.accept(items);
        fill(items, sequence.item(), count);
      }
    } else {
      int end = WireBytes.endOfText(bytes, position);
      if (number(Type.Scalar.U32) == 0) {
        into.accept(null);
      } else {
        deliver(((Type.Sized) type).content(), into);
        WireBytes.requireEnd(position, end);
      }
    }
  }

  private void fill(List<@Nullable Object> items, Type item, long count, Gaps gaps) {
    gaps.walk(count, run -> fill(items, item, run), () -> items.add(null));
  }

  private void fill(List<@Nullable Object> items, Type item, long count) {
    int left = count == 1 ? 1 : WireBytes.itemCount(bytes, position, count, item);
    for (; left > 0; left--) {
      deliver(item, items::add);
    }
  }

  private long number(Type.Scalar type) {
    long value = WireBytes.number(bytes, position, type);
    position += type.size();
    return value;
  }
}
