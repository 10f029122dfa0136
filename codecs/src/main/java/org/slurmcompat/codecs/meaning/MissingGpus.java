package org.slurmcompat.codecs.meaning;

import java.util.Comparator;
import java.util.regex.Pattern;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step with more GPUs than any choice of its nodes has, as {@code srun -N1} under {@code salloc
 * -N2 -G2}, which inherits that total. A controller from 22.05 rejects it, and an older one lets it
 * wait for ever.
 */
public final class MissingGpus {
  /** The name of that rejection. */
  public static final String ERROR = "ESLURM_INVALID_GRES";

  /** Such as {@code gpu:a100:3(IDX:0-1,3)}. 19.05 leaves the count out. */
  private static final Pattern DEVICES =
      Pattern.compile("(?:^|,)gpu(?::[^,(]*)?\\(IDX:([-,\\d]+)\\)");

  private MissingGpus() {}

  /** Whether this step request of the controller's release, if told to wait, may be such a one. */
  public static boolean mayStall(Struct step, Release client, Release controller) {
    return client.isAtLeast(Release.V22_05)
        && controller.isBefore(Release.V22_05)
        && step.number("max_nodes") > 0
        && wanted(step, controller) > 0;
  }

  /** For a job that is listed in detail. One whose GPUs have no device numbers is not judged. */
  public static boolean stalls(Struct step, Release controller, Struct job) {
    long most =
        job.list("gres_detail").stream()
            .map(ofNode -> gpusIn(String.valueOf(ofNode)))
            .sorted(Comparator.reverseOrder())
            .limit(step.number("max_nodes"))
            .mapToLong(gpus -> gpus)
            .sum();
    return most > 0 && most < wanted(step, controller);
  }

  private static long wanted(Struct step, Release controller) {
    return TresCount.parse(step.text("tres_per_step"), controller).stream()
        .filter(TresCount::isGpu)
        .mapToLong(TresCount::number)
        .max()
        .orElse(0);
  }

  /** The numbers of devices are abridged like those of nodes. */
  private static long gpusIn(String ofNode) {
    return DEVICES
        .matcher(ofNode)
        .results()
        .mapToLong(devices -> Nodes.in("gpu[" + devices.group(1) + "]").size())
        .sum();
  }
}
