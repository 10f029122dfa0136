package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.StepFlags.EXCLUSIVE;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;

import java.util.List;
import java.util.stream.IntStream;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step that {@code -c} confines, and that leaves only threads of its own cores, as {@code -c1}
 * does in a job of one core. Controllers up to 23.02 count those threads as free. 20.11 starts a
 * second step on them, and later ones turn it away without queueing it. The cluster's own srun does
 * not meet that, because it takes whole nodes.
 */
public final class LastThreads {
  private LastThreads() {}

  /**
   * Whether such threads may be left.
   *
   * @param asked the request in the client's release
   * @param step the same in the controller's
   */
  public static boolean mayBeLeft(Struct asked, Struct step, Release client, Release controller) {
    return LeftoverCpus.isConfinedByClientAlone(asked, step, client, controller)
        && (step.number("flags") & (EXCLUSIVE | OVERCOMMIT)) == EXCLUSIVE
        && StepTaskCount.cpusPerTask(step) % 2 == 1;
  }

  /** Asks for what the cluster's own srun would, if the step reaches every core of its nodes. */
  public static void hold(Struct step, Struct allocation, Struct node) {
    long perTask = StepTaskCount.cpusPerTask(step);
    List<Long> cpus = StepTaskCount.cpusOfNodes(step, allocation);
    long[] tasks = StepTaskCount.dealtOut(step, cpus);
    List<Long> left =
        IntStream.range(0, tasks.length).mapToObj(i -> cpus.get(i) - tasks[i] * perTask).toList();
    if (left.stream().allMatch(threads -> threads >= 0 && threads < Nodes.cpusOfCore(node))
        && left.stream().anyMatch(threads -> threads > 0)) {
      OddCpus.takeWholeNodes(step);
    }
  }
}
