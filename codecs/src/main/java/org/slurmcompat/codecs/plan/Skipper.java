package org.slurmcompat.codecs.plan;

import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.WireBytes;

/** Finds the end of a value without building it. */
interface Skipper {
  int skip(Run run, int position);

  static Skipper of(Type type, Slots slots) {
    if (type instanceof Type.Scalar scalar) {
      return (run, position) -> past(run, position, scalar.size());
    }
    if (type instanceof Type.Nested nested) {
      return new Scanner(nested.layout(), slots);
    }
    if (type instanceof Type.Prefixed sequence) {
      Items items = new Items(sequence.item(), slots);
      int countSize = sequence.count().size();
      return (run, position) ->
          items.skip(run, position + countSize, Located.countAt(run, position, sequence));
    }
    return (run, position) -> WireBytes.endOfText(run.in, position);
  }

  /** The position after so many bytes, which must be there. */
  static int past(Run run, int position, int size) {
    if (size > run.in.length - position) {
      throw WireBytes.cut(position);
    }
    return position + size;
  }

  /** Finds the end of a sequence's items. */
  final class Items {
    private final Type item;
    private final Skipper skipper;

    Items(Type item, Slots slots) {
      this.item = item;
      this.skipper = Skipper.of(item, slots);
    }

    int skip(Run run, int start, long count) {
      if (count <= 0) {
        return start;
      }
      int left = WireBytes.itemCount(run.in, start, count, item);
      if (item instanceof Type.Scalar scalar) {
        return start + left * scalar.size();
      }
      int position = start;
      for (; left > 0; left--) {
        position = skipper.skip(run, position);
      }
      return position;
    }
  }
}
