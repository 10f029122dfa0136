package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.LongUnaryOperator;

/** Flags that sacctmgr clears with {@code Flags=-1}, which sets even the bits without a name. */
abstract class FlagChange implements Meaning {
  private static final long EVERY_FLAG = 0x0fffffff;

  private final String table;

  FlagChange(String table) {
    this.table = table;
  }

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    SourceField field = crossing.read(crossing.fieldName());
    LongUnaryOperator mapping = crossing.mapping(table, field);
    return Optional.of(
        Rule.number(
            row -> {
              long flags = row.number(field);
              return (flags & EVERY_FLAG) == EVERY_FLAG ? flags : mapping.applyAsLong(flags);
            }));
  }
}
