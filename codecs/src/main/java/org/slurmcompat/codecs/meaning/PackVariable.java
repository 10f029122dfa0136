package org.slurmcompat.codecs.meaning;

import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.Release;

/**
 * {@code --distribution=block,Pack} or {@code NoPack} for a batch job. From 21.08 sbatch puts that
 * word into {@code SLURM_DISTRIBUTION}, and so the job's srun packs or spreads its tasks too.
 */
final class PackVariable {
  private static final String VARIABLE = "SLURM_DISTRIBUTION";
  private static final Pattern WORD = Pattern.compile(",(no)?pack$");
  static final long NO_PACK = 0x400000;
  static final long PACK = 0x800000;

  private PackVariable() {}

  static BiConsumer<Row, Variables> adapter(Crossing crossing) {
    boolean isExpected = crossing.to().isAtLeast(Release.V21_08);
    if (isExpected == crossing.from().isAtLeast(Release.V21_08)) {
      return (row, variables) -> {};
    }
    SourceField distribution = crossing.read("task_dist");
    return (row, variables) -> {
      long wish = row.number(distribution) & (PACK | NO_PACK);
      String exported = variables.get(VARIABLE);
      if (exported != null && (wish == PACK || wish == NO_PACK)) {
        String word = wish == PACK ? ",pack" : ",nopack";
        variables.set(VARIABLE, WORD.matcher(exported).replaceFirst("") + (isExpected ? word : ""));
      }
    };
  }
}
