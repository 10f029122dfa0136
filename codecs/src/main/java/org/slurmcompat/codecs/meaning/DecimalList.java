package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.layout.TableMapping;
import org.slurmcompat.codecs.layout.Type;

/** A filter's list of a table's numbers, each written as decimal text. */
abstract class DecimalList implements Meaning {
  private static final Pattern DECIMAL = Pattern.compile("\\d{1,10}");

  private final String table;

  DecimalList(String table) {
    this.table = table;
  }

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (!crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    SourceField field = crossing.read(crossing.fieldName());
    LongUnaryOperator mapping =
        new TableMapping(
            crossing.table(table), crossing.direction(), Type.Scalar.U32, Type.Scalar.U32);
    return Optional.of(
        Rule.value(
            row ->
                row.value(field) instanceof List<?> items
                    ? items.stream().map(item -> translated(item, mapping)).toList()
                    : null));
  }

  private String translated(@Nullable Object item, LongUnaryOperator mapping) {
    if (item instanceof String text && DECIMAL.matcher(text).matches()) {
      return Long.toString(mapping.applyAsLong(Long.parseLong(text)));
    }
    throw new MalformedMessage("a %s in a filter is not a number".formatted(table));
  }
}
