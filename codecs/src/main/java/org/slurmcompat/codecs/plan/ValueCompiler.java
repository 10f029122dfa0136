package org.slurmcompat.codecs.plan;

import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.Literal;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.layout.TableMapping;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.WireBytes;

/** Compiles the translation of one field's values from one type to another. */
record ValueCompiler(Compilation compilation, Field field, @Nullable Table table) {

  Converter converter(Type source, Type target) {
    if (source instanceof Type.Scalar from && target instanceof Type.Scalar to) {
      return number(from, to);
    }
    if (source instanceof Type.Text from && target instanceof Type.Text to) {
      return from == to ? verbatim(from) : retyped(from, to);
    }
    if (source instanceof Type.Nested from && target instanceof Type.Nested to) {
      return RecordCompiler.compile(compilation, from.layout(), to.layout());
    }
    if (source instanceof Type.Prefixed from && target instanceof Type.Prefixed to) {
      return sequence(from, to);
    }
    if (source instanceof Type.Sized || target instanceof Type.Sized) {
      return sized(source, target);
    }
    throw compilation.error(field, "changes its type and needs a meaning");
  }

  Converter.Items items(Type source, Type target) {
    return new Converter.Items(itemOf(source), converter(itemOf(source), itemOf(target)));
  }

  /** Writes the count of a sequence, which may be {@link Located#NULL_LIST}. */
  void writeCount(Run run, Type.Prefixed target, long count) {
    if (count >= target.count().noVal()) {
      throw new Refusal(field.label() + " has too many items for Slurm " + direction().to());
    }
    boolean isNull = count == Located.NULL_LIST && target.nullable();
    run.out.number(target.count(), isNull ? target.count().noVal() : Math.max(0, count));
  }

  private Type itemOf(Type sequence) {
    if (sequence instanceof Type.Prefixed prefixed) {
      return prefixed.item();
    }
    if (sequence instanceof Type.Counted counted) {
      return counted.item();
    }
    throw compilation.error(field, "is a sequence in one release only and needs a meaning");
  }

  private Direction direction() {
    return compilation.direction();
  }

  private Converter verbatim(Type type) {
    return new Converter.Verbatim(Skipper.of(type, compilation.slots()));
  }

  private Converter number(Type.Scalar from, Type.Scalar to) {
    if ((from == Type.Scalar.DOUBLE) != (to == Type.Scalar.DOUBLE)) {
      throw compilation.error(field, "is a double in one release only and needs a meaning");
    }
    if (table == null && from.size() == to.size()) {
      return verbatim(from);
    }
    LongUnaryOperator mapping =
        table != null ? tableMapping(table, from, to) : value -> resized(value, from, to);
    return (run, position) -> {
      run.out.number(to, mapping.applyAsLong(WireBytes.number(run.in, position, from)));
      return position + from.size();
    };
  }

  private TableMapping tableMapping(Table numbers, Type.Scalar from, Type.Scalar to) {
    TableMapping mapping = new TableMapping(numbers, direction(), from, to);
    mapping.lost().forEach(entry -> compilation.lose(entry.label(), entry.ignorable()));
    return mapping;
  }

  private long resized(long value, Type.Scalar from, Type.Scalar to) {
    if (from.isSentinel(value)) {
      return to.sentinelLike(value);
    }
    if (Long.compareUnsigned(value, to.noVal()) < 0) {
      return value;
    }
    if (direction().isRequest()) {
      throw new Refusal(
          "%s is too large for Slurm %s, whose limit is %d"
              .formatted(field.label(), direction().to(), to.noVal() - 1));
    }
    return to.noVal() - 1;
  }

  private static Converter retyped(Type.Text from, Type.Text to) {
    return (run, position) -> {
      run.out.text(to, WireBytes.text(run.in, position, from));
      return WireBytes.endOfText(run.in, position);
    };
  }

  private Converter sequence(Type.Prefixed from, Type.Prefixed to) {
    Converter.Items items = items(from, to);
    if (items.converter() instanceof Converter.Verbatim
        && from.count() == to.count()
        && from.nullable() == to.nullable()) {
      return verbatim(from);
    }
    return (run, position) -> {
      long count = Located.countAt(run, position, from);
      writeCount(run, to, count);
      return items.convert(run, position + from.count().size(), count);
    };
  }

  private Converter sized(Type source, Type target) {
    Converter content = converter(contentOf(source), contentOf(target));
    Converter writer = target instanceof Type.Sized ? withLength(content) : content;
    if (!(source instanceof Type.Sized)) {
      return writer;
    }
    Step absent =
        new Step.Constant(
            Encoder.encode(target, target instanceof Type.Sized ? null : Literal.EMPTY));
    return (run, position) -> {
      int start = position + Integer.BYTES;
      int end = WireBytes.endOfText(run.in, position);
      if (end == start) {
        absent.run(run);
      } else {
        WireBytes.requireEnd(writer.convert(run, start), end);
      }
      return end;
    };
  }

  private static Converter withLength(Converter content) {
    return (run, position) -> {
      int start = run.out.beginSized();
      int end = content.convert(run, position);
      run.out.endSized(start);
      return end;
    };
  }

  private static Type contentOf(Type type) {
    return type instanceof Type.Sized sized ? sized.content() : type;
  }
}
