package org.slurmcompat.codecs.meaning;

import java.util.LongSummaryStatistics;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step that asks for more memory than its job has. If it is exclusive, a controller up to 20.02
 * blames the configuration of the nodes, where a later one names the memory.
 */
public final class ExcessMemory {
  /** The name of the later rejection. */
  public static final String ERROR = "ESLURM_INVALID_TASK_MEMORY";

  private static final String VAGUE = "ESLURM_REQUESTED_NODE_CONFIG_UNAVAILABLE";

  private ExcessMemory() {}

  /** Whether that may be why a step request, of the controller's release, got this error. */
  public static boolean mayExplain(String error, Struct step, Release client, Release controller) {
    return error.equals(VAGUE)
        && client.isAtLeast(Release.V20_11)
        && controller.isBefore(Release.V20_11)
        && step.number("exclusive") != 0;
  }

  /** For a job as the controller lists it. One without a limit of memory is never exceeded. */
  public static boolean exceeds(long wanted, Struct step, Struct job, Struct allocation) {
    LongSummaryStatistics ofNodes =
        StepTaskCount.cpusOfNodes(step, allocation).stream()
            .mapToLong(cpus -> StepHoldings.onNode(job.number("pn_min_memory"), cpus))
            .summaryStatistics();
    return ofNodes.getSum() > 0
        && (StepHoldings.isPerCpu(wanted)
            ? StepHoldings.onNode(wanted, step.number("cpu_count")) > ofNodes.getSum()
            : wanted > ofNodes.getMax());
  }
}
