package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.slurmcompat.codecs.value.Encoder;

/** Up to 23.02 a topology names no plugin: it is a tree if it has switches, and otherwise flat. */
public final class TopologyPlugin implements Meaning {
  private static final String TABLE = "TopologyPluginId";

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has("plugin_id")) {
      SourceField id = crossing.read("plugin_id");
      LongUnaryOperator mapping = crossing.mapping(TABLE, id);
      return Optional.of(Rule.number(row -> mapping.applyAsLong(row.number(id))));
    }
    SourceField switches = crossing.read("switches");
    long flat = crossing.table(TABLE).number("FLAT", crossing.to());
    long tree = crossing.table(TABLE).number("TREE", crossing.to());
    return Optional.of(
        Rule.number(row -> Encoder.items(row.value(switches)).isEmpty() ? flat : tree));
  }
}
