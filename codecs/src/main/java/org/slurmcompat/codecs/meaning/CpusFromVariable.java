package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code SRUN_CPUS_PER_TASK} for a step that overcommits. Only 22.05 and 23.02 read the variable,
 * and their controllers hold no CPUs for such a step. A newer one would hold those of every task.
 */
public final class CpusFromVariable {
  private CpusFromVariable() {}

  /**
   * Leaves that count out of the step.
   *
   * @param asked the request in the client's release
   * @param step the same in the controller's
   */
  public static void drop(Struct asked, Struct step, Release client, Release controller) {
    if (!InheritedCpus.inherits(client)
        && controller.isAtLeast(Release.V23_11)
        && StepFlags.overcommits(asked)
        && !InheritedCpus.isOverridden(asked)
        && StepTres.namesCpus(step, controller)) {
      StepTres.removeCpus(step, controller);
    }
  }
}
