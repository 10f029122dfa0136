package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.StepFlags.EXCLUSIVE;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERLAP_FORCE;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import java.util.Set;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step on a node where others hold the memory or the GRES, and have left some CPUs. A controller
 * then rejects it if those are too few for a task, and else lets it wait even if its job is too
 * small. The cluster's own srun seldom meets that, because it asks for whole nodes more often.
 */
public final class LeftoverCpus {
  /** The names of that rejection. */
  public static final Set<String> ERRORS =
      Set.of("ESLURM_INVALID_TASK_MEMORY", "ESLURM_INVALID_GRES", "ESLURM_INSUFFICIENT_GRES");

  private LeftoverCpus() {}

  /**
   * Whether the client's srun confines this step, and the cluster's would not.
   *
   * @param asked the request in the client's release
   * @param step the same in the controller's
   */
  public static boolean isConfinedByClientAlone(
      Struct asked, Struct step, Release client, Release controller) {
    return areMoreCommon(client, controller)
        && (step.number("flags") & (WHOLE | OVERLAP_FORCE)) == 0
        && StepTres.namesCpus(asked, client)
        && !ExactCpus.isTyped(TypedLine.options(asked))
        && (controller.isBefore(Release.V22_05) || !InheritedCpus.isOverridden(asked));
  }

  /** Up to 21.08 the steps beside it may be confined by the client alone too, for any -c. */
  public static boolean mayHideExcess(
      Struct asked, Struct step, Release client, Release controller) {
    return controller.isBefore(Release.V22_05)
        ? areMoreCommon(client, controller) && !UnheldCpus.holdsNone(asked)
        : isConfinedByClientAlone(asked, step, client, controller);
  }

  /** Whether a step request can never be granted, in the job as the controller lists it. */
  public static boolean exceedsJob(Struct step, Struct job) {
    return (step.number("flags") & OVERCOMMIT) == 0
        && step.number("cpu_count") > job.number("num_cpus");
  }

  /** Has the controller pass over the nodes on which other steps run. */
  public static void decline(Struct step) {
    step.set("flags", step.number("flags") | WHOLE | EXCLUSIVE);
  }

  private static boolean areMoreCommon(Release client, Release controller) {
    return client.isAtLeast(Release.V22_05)
        && controller.isAtLeast(Release.V20_11)
        && controller.isBefore(Release.V23_11);
  }
}
