package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;

/** A job's fewest CPUs, which follow its task count where that is implied or corrected. */
public final class RequestedCpus implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    SourceField cpus = crossing.read("min_cpus");
    if (ImpliedTasks.isOpen(crossing)) {
      return Optional.of(
          Rule.number(
              ImpliedTasks.withTheirCpus(
                  crossing,
                  CpusOfGpus.isOpen(crossing)
                      ? CpusOfGpus.leftOut(crossing)
                      : row -> row.number(cpus))));
    }
    if (!ArbitraryLayout.onlyControllerListsTasks(crossing) && !FilledNodes.isExpected(crossing)) {
      return Optional.empty();
    }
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
