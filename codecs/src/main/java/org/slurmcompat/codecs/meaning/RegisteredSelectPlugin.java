package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.LongUnaryOperator;

/**
 * The select plugin in a cluster's record. Only a controller sets it, so a request leaves it unset.
 * Clients up to 23.02 refuse {@code --clusters} unless a reply names one that they have.
 */
public final class RegisteredSelectPlugin implements Meaning {
  private static final String TABLE = "SelectPlugin";

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (!crossing.has(crossing.fieldName())) {
      long plugin =
          crossing.isRequest()
              ? 0
              : crossing.table(TABLE).number("SELECT_PLUGIN_CONS_TRES", crossing.to());
      return Optional.of(Rule.number(row -> plugin));
    }
    if (crossing.isRequest() || crossing.from() == crossing.to()) {
      return Optional.empty();
    }
    SourceField field = crossing.read(crossing.fieldName());
    LongUnaryOperator mapping = crossing.mapping(TABLE, field);
    return Optional.of(Rule.number(row -> mapping.applyAsLong(row.number(field))));
  }
}
