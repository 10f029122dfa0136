package org.slurmcompat.codecs.steps;

import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * Up to 25.05.1, --wait-for-children shares its launch flag with --gres-flags=allow-task-sharing,
 * and nodes overlook the bit that it has had since. The protocol version does not show this.
 */
public final class EarlyLaunchFlags {
  private static final SlurmVersion OWN_BIT_SINCE = new SlurmVersion(Release.V25_05, 2);

  private EarlyLaunchFlags() {}

  /** Gives a launch the bit that the srun of the cluster's own version would set. */
  public static void renumber(Message request, SlurmVersion cluster) {
    if (!request.type().equals("REQUEST_LAUNCH_TASKS")
        || cluster.release() != Release.V25_05
        || cluster.compareTo(OWN_BIT_SINCE) >= 0) {
      return;
    }
    long flags = request.body().number("flags");
    long own = bit("LAUNCH_WAIT_FOR_CHILDREN");
    if ((flags & own) != 0) {
      request.body().set("flags", (flags & ~own) | bit("LAUNCH_GRES_ALLOW_TASK_SHARING"));
    }
  }

  private static long bit(String flag) {
    return Layouts.shipped().table("LaunchFlags").number(flag, Release.V25_05);
  }
}
