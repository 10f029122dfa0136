package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.isLimit;
import static org.slurmcompat.codecs.meaning.BindingFlags.LEVELS;
import static org.slurmcompat.codecs.meaning.BindingFlags.RANK_MAP_OR_MASK;
import static org.slurmcompat.codecs.meaning.BindingFlags.TO_CORES;
import static org.slurmcompat.codecs.meaning.BindingFlags.TO_SOCKETS;
import static org.slurmcompat.codecs.meaning.BindingFlags.TO_THREADS;

import java.util.function.Predicate;
import org.slurmcompat.matrix.Release;

/**
 * The binding that other options than {@code --cpu-bind} imply. Only in 20.11 does {@code
 * --threads-per-core} add threads to a rank, map or mask. {@code --ntasks-per-core=2} adds cores up
 * to 22.05. Since then it adds threads, and srun inherits that option from salloc.
 */
final class ImpliedBinding {

  private ImpliedBinding() {}

  /** The launch's binding, with what the node's own srun would have implied. */
  static Rule.OfNumber of(Crossing crossing, SourceField binding) {
    Release from = crossing.from();
    Release to = crossing.to();
    if (from == to) {
      return row -> row.number(binding);
    }
    Predicate<Row> limitsThreads = limitsThreads(crossing);
    SourceField tasksPerCore = crossing.read("ntasks_per_core");
    SourceField tasksPerSocket = crossing.read("ntasks_per_socket");
    SourceField environment = crossing.read("environment");
    SourceField cpusPerTask = crossing.read("cpus_per_task");
    boolean onlyNodeInherits = from.isBefore(Release.V23_02) && to.isAtLeast(Release.V23_02);
    boolean onlyClientInherits = from.isAtLeast(Release.V23_02) && to.isBefore(Release.V23_02);
    boolean onlyClientShares = from.isAtLeast(Release.V23_11) && to.isBefore(Release.V23_02);
    return row -> {
      long sent = row.number(binding);
      long tasks = row.number(tasksPerCore);
      long ofCore = impliedBy(tasks, to);
      boolean namesCpus = (sent & RANK_MAP_OR_MASK) != 0;
      if (namesCpus && to == Release.V20_11 && limitsThreads.test(row)) {
        return (sent & ~LEVELS) | TO_THREADS;
      }
      if ((sent & LEVELS) == 0) {
        boolean isInherited =
            onlyNodeInherits
                && isLimit(tasks)
                && inheritsLimit(new Variables(row.value(environment)), row.number(cpusPerTask));
        return isInherited ? sent | ofCore : sent;
      }
      if (namesCpus && isLimit(tasks)) {
        boolean isInherited =
            onlyClientInherits && isOfOuterJob(new Variables(row.value(environment)));
        return (sent & ~LEVELS) | (isInherited ? 0 : ofCore);
      }
      if (namesCpus && from == Release.V20_11 && limitsThreads.test(row)) {
        return (sent & ~LEVELS) | (isLimit(row.number(tasksPerSocket)) ? TO_SOCKETS : 0);
      }
      boolean isImplied = isLimit(tasks) && (sent & LEVELS) == impliedBy(tasks, from);
      if (onlyClientShares && isImplied && row.number(cpusPerTask) <= 1) {
        return besideCpusPerGpu(sent, ofCore, new Variables(row.value(environment)));
      }
      return sent;
    };
  }

  private static long impliedBy(long tasksPerCore, Release srun) {
    return tasksPerCore > 1 && srun.isAtLeast(Release.V23_02) ? TO_THREADS : TO_CORES;
  }

  /**
   * An older node does not know a task's share of {@code --cpus-per-gpu}, so the implied binding
   * would leave it one thread or core of all those. It gets what its own srun implies.
   */
  private static long besideCpusPerGpu(long sent, long ofNode, Variables variables) {
    if (variables.get("SLURM_CPUS_PER_GPU") == null) {
      return sent;
    }
    return (sent & ~LEVELS) | (isOfOuterJob(variables) ? 0 : ofNode);
  }

  /** Whether {@code --ntasks-per-core} was given to a job that this srun did not make. */
  private static boolean isOfOuterJob(Variables variables) {
    return variables.get("SLURM_NTASKS_PER_CORE") != null
        && !AllocatedResources.isWithheld(variables);
  }

  /** Not where srun has ignored the job's {@code -c}: each task would be left with one CPU. */
  private static boolean inheritsLimit(Variables variables, long cpusPerTask) {
    String ofJob = variables.get("SLURM_CPUS_PER_TASK");
    return variables.get("SLURM_NTASKS_PER_CORE") != null
        && (ofJob == null || ofJob.equals(Long.toString(cpusPerTask)));
  }

  private static Predicate<Row> limitsThreads(Crossing crossing) {
    if (!crossing.has("threads_per_core")) {
      return row -> false;
    }
    SourceField threads = crossing.read("threads_per_core");
    return row -> isLimit(row.number(threads));
  }
}
