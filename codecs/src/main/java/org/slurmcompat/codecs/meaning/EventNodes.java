package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.HostList;

/** The nodes whose events are wanted: a list of names in 19.05, and later a host list. */
public final class EventNodes implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    SourceField nodes = crossing.read(crossing.fieldName());
    if (nodes.field().type().equals(crossing.target().type())) {
      return Optional.empty();
    }
    if (crossing.to() == Release.V19_05) {
      return Optional.of(Rule.value(row -> expanded(row.text(nodes))));
    }
    return Optional.of(
        Rule.value(
            row ->
                row.value(nodes) instanceof List<?> names && !names.isEmpty()
                    ? names.stream().map(String::valueOf).collect(Collectors.joining(","))
                    : null));
  }

  private static @Nullable List<String> expanded(@Nullable String hosts) {
    try {
      return hosts == null ? null : HostList.expand(hosts);
    } catch (IllegalArgumentException e) {
      throw new Refusal("Nodes: " + e.getMessage());
    }
  }
}
