package org.slurmcompat.codecs.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.LayoutError;
import org.slurmcompat.codecs.layout.Literal;
import org.slurmcompat.codecs.layout.NamedClasses;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.layout.TableMapping;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.meaning.Crossing;
import org.slurmcompat.codecs.meaning.Meaning;
import org.slurmcompat.codecs.meaning.Rule;
import org.slurmcompat.codecs.meaning.SourceField;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.WireBytes;

/** Compiles the step that writes one field of the target, and notes which sources it reads. */
final class FieldCompiler implements Crossing {
  private final Compilation compilation;
  private final RecordLayout sourceRecord;
  private final RecordLayout targetRecord;
  private final Scanner scanner;
  private final Written written;
  private final Field target;
  private final Set<String> sourcesRead = new HashSet<>();
  private boolean isVerbatim;
  private boolean findsSourceEnd;

  FieldCompiler(
      Compilation compilation,
      RecordLayout sourceRecord,
      RecordLayout targetRecord,
      Scanner scanner,
      Written written,
      Field target) {
    this.compilation = compilation;
    this.sourceRecord = sourceRecord;
    this.targetRecord = targetRecord;
    this.scanner = scanner;
    this.written = written;
    this.target = target;
  }

  Step compile() {
    String as = translationName();
    Table table = as == null ? null : compilation.layouts().findTable(as).orElse(null);
    if (as != null && table == null) {
      Optional<Step> computed = byMeaning(as);
      if (computed.isPresent()) {
        return computed.get();
      }
      sourcesRead.clear();
    }
    if (has(target.name())) {
      return carriedOver(read(target.name()), new ValueCompiler(compilation, target, table));
    }
    List<Field> counted = targetRecord.countedBy(target.name());
    if (!counted.isEmpty()) {
      return derivedCounter(counted);
    }
    if (target.fallback() == null) {
      throw compilation.error(target, "has no source and no default");
    }
    return fallback();
  }

  Set<String> sourcesRead() {
    return sourcesRead;
  }

  /** Whether the field's bytes carry over unchanged. */
  boolean isVerbatim() {
    return isVerbatim;
  }

  /** Whether the step stores the end of its source field, so that no scan need find it. */
  boolean findsSourceEnd() {
    return findsSourceEnd;
  }

  private @Nullable String translationName() {
    String ofSource = has(target.name()) ? sourceRecord.field(target.name()).as() : null;
    String ofTarget = target.as();
    if (ofSource != null && ofTarget != null && !ofSource.equals(ofTarget)) {
      throw compilation.error(target, "is both %s and %s".formatted(ofSource, ofTarget));
    }
    return ofTarget != null ? ofTarget : ofSource;
  }

  /** A meaning knows the fields that it was written for, and fails in any way on others. */
  private Optional<Step> byMeaning(String name) {
    try {
      return NamedClasses.create(Meaning.class, name).rule(this).map(this::computed);
    } catch (LayoutError e) {
      throw e;
    } catch (RuntimeException e) {
      LayoutError error = compilation.error(target, "does not suit the meaning " + name);
      error.initCause(e);
      throw error;
    }
  }

  private Step computed(Rule rule) {
    Type type = target.type();
    if (rule instanceof Rule.OfNumber number) {
      Type.Scalar scalar = (Type.Scalar) type;
      return run -> run.out.number(scalar, number.apply(run));
    }
    if (rule instanceof Rule.Constant constant) {
      return new Step.Constant(Encoder.encode(type, constant.value()));
    }
    if (rule instanceof Rule.Either either) {
      Step whenTrue = computed(either.whenTrue());
      Step whenFalse = computed(either.whenFalse());
      return run -> (either.test().test(run) ? whenTrue : whenFalse).run(run);
    }
    if (rule instanceof Rule.Copy copy) {
      Located source = (Located) copy.text();
      return ifPresent(source, Step.Copy.of(source));
    }
    if (rule instanceof Rule.Respelling respelling) {
      Located source = (Located) respelling.text();
      return ifPresent(source, new Respeller(source, respelling.respell(), compilation.slots()));
    }
    Rule.OfValue value = (Rule.OfValue) rule;
    if (type instanceof Type.Text text) {
      return run -> run.out.text(text, (String) value.apply(run));
    }
    if (type instanceof Type.Counted counted) {
      Written.Counter counter = written.counter(counted);
      return run -> {
        List<?> items = Encoder.items(value.apply(run));
        counter.settle(run, items.size());
        Encoder.write(run.out, type, items);
      };
    }
    return run -> Encoder.write(run.out, type, value.apply(run));
  }

  private Step carriedOver(Located source, ValueCompiler values) {
    Step present =
        source.field().type() instanceof Type.Counted || target.type() instanceof Type.Counted
            ? sequence(source, values)
            : single(source, values.converter(source.field().type(), target.type()));
    return ifPresent(source, present);
  }

  private Step ifPresent(Located source, Step present) {
    if (!source.isGuarded()) {
      return present;
    }
    findsSourceEnd = false;
    Step absent = fallback();
    return run -> (source.isPresent(run) ? present : absent).run(run);
  }

  private Step single(Located source, Converter converter) {
    if (converter instanceof Converter.Verbatim) {
      isVerbatim = true;
      return Step.Copy.of(source);
    }
    if (source.field().type() instanceof Type.Scalar) {
      return run -> converter.convert(run, source.start(run));
    }
    findsSourceEnd = true;
    return run -> run.slots[source.endSlot()] = converter.convert(run, source.start(run));
  }

  private Step sequence(Located source, ValueCompiler values) {
    Converter.Items items = values.items(source.field().type(), target.type());
    Written.Counter counter =
        target.type() instanceof Type.Counted counted ? written.counter(counted) : null;
    isVerbatim =
        items.converter() instanceof Converter.Verbatim
            && source.field().type() instanceof Type.Counted from
            && counter != null
            && from.counter().equals(counter.name());
    findsSourceEnd = true;
    Step gap = gap();
    return run -> {
      long count = source.count(run);
      if (counter != null) {
        counter.settle(run, Math.max(0, count));
      } else {
        values.writeCount(run, (Type.Prefixed) target.type(), count);
      }
      run.slots[source.endSlot()] =
          items.convert(run, source.itemsStart(run), count, source.gaps(run), gap);
    };
  }

  /** Keeps the place of an item that the source skips: by a blank, unless the target skips too. */
  private Step gap() {
    return new Step.Constant(
        target.type() instanceof Type.Counted counted && counted.gaps() == null
            ? Encoder.encode(counted.item(), Literal.EMPTY)
            : new byte[0]);
  }

  /** Where no counted sequence has a source, the counter starts at its default. */
  private Step derivedCounter(List<Field> counted) {
    Type.Scalar type = (Type.Scalar) target.type();
    long ofNullList = Encoder.defaultOf(target) instanceof Long number ? number : 0;
    for (Field sequence : counted) {
      if (has(sequence.name()) && isSequence(sourceRecord.field(sequence.name()).type())) {
        Located source = scanner.field(sequence.name());
        return run -> {
          long count = source.count(run);
          run.out.number(type, count == Located.NULL_LIST ? ofNullList : count);
        };
      }
    }
    return fallback();
  }

  private static boolean isSequence(Type type) {
    return type instanceof Type.Prefixed || type instanceof Type.Counted;
  }

  private Step fallback() {
    if (!(target.type() instanceof Type.Counted counted)) {
      return new Step.Constant(Encoder.encode(target.type(), Encoder.defaultOf(target)));
    }
    Step item = new Step.Constant(Encoder.encode(counted.item(), Literal.EMPTY));
    Written.Counter counter = written.counter(counted);
    return run -> {
      if (!counter.isShared()) {
        counter.settle(run, 0);
      }
      for (int left = WireBytes.itemCount(run.in, 0, counter.count(run), Type.Scalar.U8);
          left > 0;
          left--) {
        item.run(run);
      }
    };
  }

  @Override
  public Direction direction() {
    return compilation.direction();
  }

  @Override
  public Field target() {
    return target;
  }

  @Override
  public boolean has(String sourceField) {
    return sourceRecord.has(sourceField);
  }

  @Override
  public Located read(String sourceField) {
    sourcesRead.add(sourceRecord.field(sourceField).name());
    return scanner.field(sourceField);
  }

  @Override
  public Optional<SourceField> readEnclosing(String sourceField) {
    return compilation.open().stream()
        .skip(1)
        .findFirst()
        .filter(outer -> outer.has(sourceField))
        .map(outer -> outer.field(sourceField));
  }

  @Override
  public Table table(String name) {
    return compilation.layouts().table(name);
  }

  @Override
  public LongUnaryOperator lossyMapping(String tableName, SourceField source) {
    TableMapping mapping = mapping(tableName, source);
    mapping.lost().forEach(entry -> compilation.lose(entry.label(), entry.ignorable()));
    return mapping;
  }
}
