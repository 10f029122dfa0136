package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The tasks of {@code srun -c} on only some of its job's nodes. Up to 23.11 srun counts those that
 * fit on all of them, and a controller from 24.05 those that fit on the step's. The srun of 23.02
 * does not inherit the option, and starts one task on each node. Only its {@link TypedLine} shows
 * that a count was not typed.
 */
public final class TasksOfOtherNodes {

  private TasksOfOtherNodes() {}

  /** Whether this step request, of the client's release, may have such a count. */
  public static boolean isOpen(Struct step, Release client, Release controller) {
    return (controller.isAtLeast(Release.V24_05) || controller == Release.V23_02)
        && StepTaskCount.mayBeCountedBySrun(step, client)
        && TypedLine.options(step).hasAny("--nodes", "--exclude")
        && (InheritedCpus.inherits(controller) || !InheritedCpus.isOverridden(step));
  }

  /** Counts again, unless the job has a count of its own, which srun may have inherited. */
  public static void recount(
      Struct step, Release client, Release controller, Struct job, Struct allocation) {
    long tasks = Math.max(1, step.number("num_tasks"));
    long each = StepTaskCount.cpusPerTask(step);
    long ofJob = Nodes.cpusOf(allocation).values().stream().mapToLong(cpus -> cpus / each).sum();
    long ofStep = StepTaskCount.fitting(step, allocation, 1, each);
    long nodes = Math.max(1, Math.max(step.number("min_nodes"), step.number("max_nodes")));
    if ((job.number("bitflags") & RequestedFlags.JOB_NTASKS_SET) == 0
        && hasCpusPerTask(step, client, job)
        && tasks == ofJob
        && ofStep < tasks
        && ofStep >= nodes) {
      long counted = InheritedCpus.inherits(controller) ? ofStep : nodes;
      StepTres.setTotalCpus(step.set("num_tasks", counted), counted * each, client);
    }
  }

  /** Up to 20.11 a request with {@code -c1} looks like one without. */
  private static boolean hasCpusPerTask(Struct step, Release client, Struct job) {
    return StepTres.namesCpus(step, client)
        || StepTaskCount.cpusPerTask(step) > 1
        || InheritedCpus.isOverridden(step)
        || (job.number("bitflags") & RequestedFlags.JOB_CPUS_SET) != 0;
  }
}
