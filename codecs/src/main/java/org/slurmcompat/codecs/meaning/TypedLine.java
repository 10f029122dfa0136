package org.slurmcompat.codecs.meaning;

import java.util.List;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The command line of a step. Only from 21.08 does the request have it, and nothing else in it
 * tells a count that was typed from one that srun made.
 */
public final class TypedLine {
  private TypedLine() {}

  /** Whether the client's requests lack it, and a rule for this controller reads it. */
  public static boolean isMissed(Release client, Release controller) {
    return client.isBefore(Release.V21_08) && controller.isAtLeast(Release.V23_02);
  }

  /** Adds it to a step request of the client's release, so that it reaches no controller. */
  public static void restore(Struct step, List<String> words) {
    step.set("submit_line", String.join(" ", words));
  }
}
