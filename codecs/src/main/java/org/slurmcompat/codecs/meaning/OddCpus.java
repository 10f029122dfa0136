package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * Tasks whose CPUs do not fill their last core. Only 22.05 gives each task of a step whole cores,
 * although its job has none to spare, and then keeps the step waiting for ever. Its own srun seldom
 * meets that, because it does not inherit {@code -c}.
 */
public final class OddCpus {
  private static final long WHOLE = 0x8;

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

  /** Asks for what the cluster's own srun would. */
  public static void takeWholeNodes(Struct step) {
    step.set("flags", step.number("flags") | WHOLE);
  }
}
