package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/** What a step asks in all or per task. Unlike a job's, these lists count CPUs from 21.08. */
public final class StepTres implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    String name = crossing.fieldName();
    Release from = crossing.from();
    Release to = crossing.to();
    if (!crossing.has(name) || Tres.spellAlike(from, to)) {
      return Optional.empty();
    }
    SourceField field = crossing.read(name);
    boolean listsCpus = to.isAtLeast(Release.V21_08);
    return Optional.of(
        Rule.value(
            row ->
                TresCount.spell(
                    TresCount.parse(row.text(field), from).stream()
                        .filter(item -> listsCpus || !item.isCpu())
                        // From 24.05 srun lists them twice.
                        .distinct()
                        .toList(),
                    to,
                    name.equals("tres_per_task"))));
  }
}
