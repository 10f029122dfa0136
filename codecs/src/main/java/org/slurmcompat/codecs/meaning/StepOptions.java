package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.StepFlags.EXCLUSIVE;
import static org.slurmcompat.codecs.meaning.StepFlags.EXTERNAL_LAUNCHER;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERLAP_FORCE;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.slurmcompat.matrix.Release;

/**
 * How a step shares its job's resources: three fields up to 20.02, flags since. With 20.11 steps
 * became exclusive by default, though over whole nodes; only an exclusive step that asks for exact
 * resources is what {@code --exclusive} used to mean.
 */
public final class StepOptions implements Meaning {
  private static final long NO_KILL = 0x2;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from() == crossing.to()) {
      return Optional.empty();
    }
    if (!crossing.has("flags")) {
      return crossing.has(crossing.fieldName()) ? Optional.empty() : Optional.of(gather(crossing));
    }
    SourceField field = crossing.read("flags");
    LongUnaryOperator known = crossing.mapping("StepFlags", field);
    boolean hasLauncherSteps = crossing.to().isAtLeast(Release.V23_11);
    Predicate<Row> takesWholeNodes =
        ExactCpus.isBetterUnsaid(crossing).or(CpusPerGpu.needsWholeNodes(crossing));
    Rule.OfNumber flags =
        row ->
            (hasLauncherSteps ? row.number(field) : withoutLauncher(row.number(field)))
                | (takesWholeNodes.test(row) ? WHOLE : 0);
    return Optional.of(
        Rule.number(
            switch (crossing.fieldName()) {
              case "flags" -> row -> known.applyAsLong(flags.apply(row));
              case "no_kill" -> row -> (flags.apply(row) & NO_KILL) == 0 ? 0 : 1;
              case "overcommit" -> row -> (flags.apply(row) & OVERCOMMIT) == 0 ? 0 : 1;
              default -> row -> exclusive(flags.apply(row), known);
            }));
  }

  /** The table has no flag left for these releases, so it refuses or drops all the others. */
  private static long exclusive(long flags, LongUnaryOperator known) {
    long others = known.applyAsLong(flags & ~(EXCLUSIVE | NO_KILL | OVERCOMMIT | WHOLE));
    return (flags & (EXCLUSIVE | WHOLE)) == EXCLUSIVE ? 1 : others;
  }

  /**
   * A newer salloc tells mpirun to start its daemons as an external launcher. That is a step over
   * whole nodes which keeps no other step from them.
   */
  private static long withoutLauncher(long flags) {
    return (flags & EXTERNAL_LAUNCHER) == 0
        ? flags
        : (flags & ~(EXTERNAL_LAUNCHER | EXCLUSIVE)) | WHOLE | OVERLAP_FORCE;
  }

  private static Rule gather(Crossing crossing) {
    SourceField exclusive = crossing.read("exclusive");
    SourceField noKill = crossing.read("no_kill");
    SourceField overcommit = crossing.read("overcommit");
    return Rule.number(
        row ->
            (row.number(exclusive) == 0 ? WHOLE : EXCLUSIVE)
                | (row.number(noKill) == 0 ? 0 : NO_KILL)
                | (row.number(overcommit) == 0 ? 0 : OVERCOMMIT));
  }
}
