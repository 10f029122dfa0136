package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;

/** A job's fewest CPUs, which follow its task count where that is corrected. */
public final class RequestedCpus implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (CpusOfGpus.isOpen(crossing)) {
      return Optional.of(CpusOfGpus.leftOut(crossing));
    }
    if (!ArbitraryLayout.onlyControllerListsTasks(crossing) && !FilledNodes.isExpected(crossing)) {
      return Optional.empty();
    }
    SourceField cpus = crossing.read("min_cpus");
    SourceField tasks = crossing.read("num_tasks");
    Rule.OfNumber corrected = RequestedTasks.corrected(crossing, row -> row.number(tasks));
    return Optional.of(
        Rule.number(
            row -> {
              long counted = row.number(tasks);
              boolean isShared =
                  counted != 0 && counted != NO_VAL && row.number(cpus) % counted == 0;
              return isShared
                  ? Math.min(row.number(cpus) / counted * corrected.apply(row), NO_VAL)
                  : row.number(cpus);
            }));
  }
}
