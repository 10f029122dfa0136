package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import java.util.List;
import java.util.stream.IntStream;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * Tasks whose CPUs do not fill their last core. Only 22.05 gives each task of a step whole cores,
 * although its job has none to spare, and then keeps the step waiting for ever. Its own srun seldom
 * meets that, because it does not inherit {@code -c}.
 */
public final class OddCpus {

  private OddCpus() {}

  /** Whether this step request, if told to wait, may be waiting for such cores. */
  public static boolean mayStall(Struct step, Release controller) {
    long tasks = step.number("num_tasks");
    return controller == Release.V22_05
        && (step.number("flags") & WHOLE) == 0
        && tasks > step.number("min_nodes")
        && step.number("cpu_count") / tasks > 1
        && step.number("cpu_count") / tasks % 2 == 1;
  }

  /**
   * Whether it must, with its tasks dealt out in the usual way. That is better known beforehand,
   * since a request that is told to wait uses up a step's number.
   */
  public static boolean lacksCores(Struct step, Struct allocation, Struct node) {
    long threads = Nodes.cpusOfCore(node);
    long perTask = step.number("cpu_count") / step.number("num_tasks");
    long ofJob = Nodes.cpusOf(allocation).values().stream().mapToLong(each -> each).sum();
    if (threads != 2 || step.number("threads_per_core") == 1 || step.number("cpu_count") >= ofJob) {
      return false;
    }
    if (!StepTaskCount.fits(step, allocation, 1)) {
      return false;
    }
    List<Long> cpus = StepTaskCount.cpusOfNodes(step, allocation);
    long[] tasks = StepTaskCount.dealtOut(step, cpus);
    return IntStream.range(0, tasks.length).anyMatch(i -> tasks[i] * (perTask + 1) > cpus.get(i));
  }

  /** Asks for what the cluster's own srun would. */
  public static void takeWholeNodes(Struct step) {
    step.set("flags", step.number("flags") | WHOLE);
  }
}
