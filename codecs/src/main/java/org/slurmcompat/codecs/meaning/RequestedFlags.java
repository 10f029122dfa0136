package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.slurmcompat.matrix.Release;

/**
 * The flags that say which counts a job's user gave. That of the tasks goes where {@link NodeRange}
 * drops their count. That of {@code -c} only salloc sets up to 20.11, and without it a newer
 * controller does not list the CPUs that it adds for {@code MaxMemPerCPU}.
 */
public final class RequestedFlags implements Meaning {
  static final long JOB_CPUS_SET = 0x8000;
  static final long JOB_NTASKS_SET = 0x4000;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    SourceField flags = crossing.read("bitflags");
    LongUnaryOperator known = crossing.lossyMapping("JobFlags", flags);
    Predicate<Row> losesTasks = NodeRange.isLeftOpen(crossing);
    Predicate<Row> hasUnflaggedCpus = hasUnflaggedCpus(crossing);
    Consumer<Row> requireNoCrash = SpreadGres.refuser(crossing);
    return Optional.of(
        Rule.number(
            row -> {
              requireNoCrash.accept(row);
              return known.applyAsLong(
                  (row.number(flags) & ~(losesTasks.test(row) ? JOB_NTASKS_SET : 0))
                      | (hasUnflaggedCpus.test(row) ? JOB_CPUS_SET : 0));
            }));
  }

  private static Predicate<Row> hasUnflaggedCpus(Crossing crossing) {
    if (crossing.from().isAtLeast(Release.V21_08) || crossing.to().isBefore(Release.V23_11)) {
      return row -> false;
    }
    SourceField cpusPerTask = crossing.read("cpus_per_task");
    JobPurpose purpose = JobPurpose.of(crossing);
    return row -> row.number(cpusPerTask) != NO_VAL16 && !purpose.isUpdate(row);
  }
}
