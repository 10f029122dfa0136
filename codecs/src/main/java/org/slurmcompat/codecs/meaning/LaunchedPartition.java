package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/** Up to 21.08 a launch names its partition, which the node gives to the prolog. */
public final class LaunchedPartition implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has("partition")) {
      return Optional.empty();
    }
    SourceField environment = crossing.read("environment");
    return Optional.of(
        Rule.value(row -> new Variables(row.value(environment)).get("SLURM_JOB_PARTITION")));
  }
}
