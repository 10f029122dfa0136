package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * A job as the user typed it. From 26.05 that may be a SLUID. An older controller calls it an
 * invalid job id, an answer that scancel hides, so the job would run on unnoticed.
 */
public final class JobIdText implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    return LaterSyntax.since(
        Release.V26_05,
        crossing,
        text -> text.startsWith("s") || text.contains(",s") ? "naming a job by its SLUID" : null);
  }
}
