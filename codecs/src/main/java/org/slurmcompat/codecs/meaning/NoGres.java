package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * {@code --gres=none} for a new job. From 21.08 sbatch and salloc send nothing for it; a controller
 * of those releases would keep the word, and hand it to the job's steps as a resource.
 */
public final class NoGres implements Meaning {
  /** What a newer scontrol makes of the word. No controller takes it in an update. */
  private static final TresCount AS_A_GRES = new TresCount(TresCount.Kind.GRES, "none", "");

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Release from = crossing.from();
    Release to = crossing.to();
    if (from.isAtLeast(Release.V21_08) || to.isBefore(Release.V21_08)) {
      return new Tres().rule(crossing);
    }
    SourceField perNode = crossing.read("tres_per_node");
    JobPurpose purpose = JobPurpose.of(crossing);
    return Optional.of(
        Rule.value(
            row -> {
              String text = row.text(perNode);
              if ("".equals(text)) {
                return text;
              }
              return TresCount.spell(
                  TresCount.parse(text, from).stream()
                      .filter(item -> purpose.isUpdate(row) || !item.isNone())
                      .map(item -> item.isNone() ? AS_A_GRES : item)
                      .toList(),
                  to,
                  false);
            }));
  }
}
