package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.codecs.value.Encoder;

/** Up to 20.02 the number of a node's tasks stands once more before their list. */
public final class TaskCount implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    SourceField tasks = crossing.read("task_ids");
    return Optional.of(Rule.number(row -> Encoder.items(row.value(tasks)).size()));
  }
}
