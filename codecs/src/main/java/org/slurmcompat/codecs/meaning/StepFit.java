package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.StepFlags.OVERLAP_FORCE;

import java.util.List;
import java.util.Set;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * Exact and overlapping steps on a cluster up to 20.02. Such a controller lets an exclusive step
 * have more CPUs than its job, and counts the CPUs of any other step against exclusive ones, unless
 * that step overcommits.
 */
public final class StepFit {

  private StepFit() {}

  /**
   * Whether the job's CPUs matter.
   *
   * @param asked the step request in the client's release
   * @param step the same in the controller's
   */
  public static boolean isOpen(Struct asked, Struct step, Release client, Release controller) {
    return client.isAtLeast(Release.V20_11)
        && controller.isBefore(Release.V20_11)
        && step.number("overcommit") == 0
        && (step.number("exclusive") != 0 || (asked.number("flags") & OVERLAP_FORCE) != 0);
  }

  public static void settle(Struct step, Struct allocation) {
    List<Long> cpus = StepTaskCount.cpusOfNodes(step, allocation);
    if (step.number("cpu_count") > cpus.stream().mapToLong(each -> each).sum()) {
      // The controller rejects an ordinary step of that size, in the words of later releases.
      step.set("exclusive", 0);
    } else if (step.number("exclusive") == 0 && isLaidOutAlike(step, cpus)) {
      step.set("overcommit", 1);
    }
  }

  /** The tasks of a step that overcommits are dealt out as if each had one CPU. */
  private static boolean isLaidOutAlike(Struct step, List<Long> cpus) {
    return step.number("cpu_count") == step.number("num_tasks") || Set.copyOf(cpus).size() == 1;
  }
}
