package org.slurmcompat.codecs.meaning;

import java.util.List;
import org.slurmcompat.matrix.Release;

/**
 * {@code --gpus-per-task=0}, which scripts write for a job without GPUs. From 23.11 a command
 * leaves it out, and so binds nothing for it.
 */
final class ZeroGpusPerTask {
  private static final TresBinding TO_NONE = new TresBinding("gpu", "per_task:0");

  private ZeroGpusPerTask() {}

  static List<TresCount> leftOut(List<TresCount> perTask, Release client, Release cluster) {
    return isOpen(client, cluster)
        ? perTask.stream().filter(item -> !(item.isGpu() && item.isZero())).toList()
        : perTask;
  }

  /** Whether it is what this client's srun implies for that option, and the cluster's does not. */
  static boolean isBoundFor(TresBinding binding, Release client, Release cluster) {
    return isOpen(client, cluster) && binding.equals(TO_NONE);
  }

  private static boolean isOpen(Release client, Release cluster) {
    return client.isBefore(Release.V23_11) && cluster.isAtLeast(Release.V23_11);
  }
}
