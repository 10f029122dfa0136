package org.slurmcompat.codecs.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.matrix.Release;

/** Refuses a request that sets a field for which the controller has no place. */
final class LossCheck implements Step {
  private final Compilation compilation;
  private final String recordName;
  private final Located source;
  private final List<byte[]> unsetForms = new ArrayList<>();
  private final long ignorableBits;

  LossCheck(Compilation compilation, String recordName, Located source) {
    this.compilation = compilation;
    this.recordName = recordName;
    this.source = source;
    Field field = source.field();
    unsetForms.add(Encoder.encode(field.type(), Encoder.defaultOf(field)));
    field.unset().forEach(value -> unsetForms.add(Encoder.encode(field.type(), value.value())));
    ignorableBits =
        Optional.ofNullable(field.as()).flatMap(compilation.layouts()::findTable).stream()
            .flatMap(table -> table.entries(compilation.direction().from()).stream())
            .filter(entry -> entry.isFlag() && entry.ignorable())
            .mapToLong(Table.Entry::number)
            .reduce(0, (first, second) -> first | second);
  }

  @Override
  public void run(Run run) {
    if (source.isPresent(run) && isSet(run)) {
      throw compilation.direction().lacking(source.field().label(), this::isInRelease);
    }
  }

  private boolean isSet(Run run) {
    Type type = source.field().type();
    if (type instanceof Type.Prefixed || type instanceof Type.Counted) {
      return source.count(run) > 0;
    }
    if (ignorableBits != 0 && (source.number(run) & ~ignorableBits) == 0) {
      return false;
    }
    int start = source.start(run);
    int end = source.end(run);
    return unsetForms.stream()
        .noneMatch(form -> Arrays.equals(run.in, start, end, form, 0, form.length));
  }

  private boolean isInRelease(Release release) {
    return compilation
        .layouts()
        .findRecord(recordName, release)
        .filter(layout -> layout.has(source.field().name()))
        .isPresent();
  }
}
