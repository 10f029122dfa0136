package org.slurmcompat.codecs.meaning;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.layout.TableMapping;
import org.slurmcompat.codecs.layout.Type;

/** Switches of a filter that had a field each, and became the like-named rows of a flag table. */
abstract class FilterSwitches implements Meaning {
  private static final String FLAGS = "flags";

  private final String tableName;

  FilterSwitches(String tableName) {
    this.tableName = tableName;
  }

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Table table = crossing.table(tableName);
    boolean toFlags = crossing.fieldName().equals(FLAGS);
    if (!crossing.has(FLAGS)) {
      return toFlags ? Optional.of(gathered(crossing, table)) : Optional.empty();
    }
    SourceField flags = crossing.read(FLAGS);
    LongUnaryOperator mapping =
        new TableMapping(table, crossing.direction(), Type.Scalar.U32, Type.Scalar.U32);
    if (toFlags) {
      return Optional.of(Rule.number(row -> mapping.applyAsLong(row.number(flags))));
    }
    long bit = table.number(crossing.fieldName(), crossing.to());
    return Optional.of(
        Rule.number(row -> (mapping.applyAsLong(row.number(flags)) & bit) != 0 ? 1 : 0));
  }

  private static Rule gathered(Crossing crossing, Table table) {
    Map<SourceField, Long> bits = new HashMap<>();
    for (Table.Entry entry : table.entries(crossing.from())) {
      bits.put(crossing.read(entry.name()), table.number(entry.name(), crossing.to()));
    }
    return Rule.number(
        row ->
            bits.entrySet().stream()
                .filter(bit -> row.number(bit.getKey()) != 0)
                .mapToLong(Map.Entry::getValue)
                .sum());
  }
}
