package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;
import static org.slurmcompat.codecs.meaning.BindingFlags.ONE_THREAD_PER_CORE;
import static org.slurmcompat.codecs.meaning.BindingFlags.TO_THREADS;
import static org.slurmcompat.codecs.meaning.BindingFlags.VERBOSE;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step in a job with {@code --threads-per-core}. From 20.11 srun inherits that limit, tells the
 * node of it, and binds to threads. An older one knows of it only when it asks for its job.
 */
public final class InheritedThreads {
  private InheritedThreads() {}

  public static boolean isOpen(Release client, Release cluster) {
    return client.isBefore(Release.V20_11) && cluster.isAtLeast(Release.V20_11);
  }

  /** Writes the job's limit into a step request of the controller's release. */
  public static void inherit(Struct step, Struct job) {
    if (StepTaskCount.limitsThreads(job)) {
      step.set("threads_per_core", job.number("threads_per_core"));
    }
  }

  /** From such a request, the limit that the launch will lack, or 0. */
  public static long toRemember(Struct step, Release client, Release controller) {
    return isOpen(client, controller) && step.has("threads_per_core")
        ? step.number("threads_per_core") % NO_VAL16
        : 0;
  }

  /** Completes a launch of the node's release. */
  public static void state(Struct launch, long remembered) {
    if (remembered == 0) {
      return;
    }
    Variables variables = new Variables(launch.get("environment"));
    variables.set("SLURM_THREADS_PER_CORE", Long.toString(remembered));
    launch.set("threads_per_core", remembered).set("environment", variables.entries());
    long binding = launch.number("cpu_bind_type");
    if ((binding & ~(VERBOSE | ONE_THREAD_PER_CORE)) == 0) {
      launch.set("cpu_bind_type", binding | TO_THREADS);
    }
  }
}
