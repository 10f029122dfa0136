package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.Predicate;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/** The options of a broadcast file's block: two fields up to 20.11, flags since. */
public final class BlockOptions implements Meaning {
  private static final long FORCE = 0x1;
  private static final long LAST_BLOCK = 0x2;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Release from = crossing.from();
    Release to = crossing.to();
    String name = crossing.fieldName();
    if (!crossing.has("flags")) {
      return crossing.has(name) ? Optional.empty() : Optional.of(gather(crossing));
    }
    SourceField field = crossing.read("flags");
    Direction direction = crossing.direction();
    // From 24.05 a node finds a library's directory by its executable, which older blocks omit.
    Predicate<Release> takesLibraries =
        release ->
            release.isAtLeast(Release.V21_08)
                && (from.isAtLeast(Release.V24_05) || release.isBefore(Release.V24_05));
    return Optional.of(
        Rule.number(
            row -> {
              long flags = row.number(field);
              if ((flags & ~(FORCE | LAST_BLOCK)) != 0 && !takesLibraries.test(to)) {
                throw to.isBefore(from)
                    ? direction.lacking("--send-libs", takesLibraries)
                    : new Refusal("--send-libs to Slurm %s needs a client of 24.05".formatted(to));
              }
              return switch (name) {
                case "force" -> flags & FORCE;
                case "last_block" -> (flags & LAST_BLOCK) == 0 ? 0 : 1;
                default -> flags;
              };
            }));
  }

  private static Rule gather(Crossing crossing) {
    SourceField force = crossing.read("force");
    SourceField last = crossing.read("last_block");
    return Rule.number(
        row -> (row.number(force) == 0 ? 0 : FORCE) | (row.number(last) == 0 ? 0 : LAST_BLOCK));
  }
}
