package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step that asks for a GRES of which its job has none. A controller up to 22.05 rejects it at
 * once, and a newer one first lets it wait for the CPUs that other steps hold.
 */
public final class AbsentGres {
  private AbsentGres() {}

  /** Whether this step request of the controller's release, if told to wait, may be such a one. */
  public static boolean mayStall(Struct step, Release client, Release controller) {
    return client.isBefore(Release.V23_02)
        && controller.isAtLeast(Release.V23_02)
        // That word cancels the step's other wishes.
        && TresCount.parse(step.text("tres_per_node"), controller).stream()
            .noneMatch(TresCount::isNone)
        && !named(step, "tres_per_step", controller).isEmpty();
  }

  /**
   * For a job that is listed in detail, since one with whole nodes has GRES that it never named.
   */
  public static boolean stalls(Struct step, Release controller, Struct job) {
    Set<String> ofJob = named(job, "tres_per_job", controller);
    List<?> held = job.list("gres_detail");
    return named(step, "tres_per_step", controller).stream()
        .filter(gres -> !ofJob.contains(gres))
        .anyMatch(gres -> held.stream().noneMatch(ofNode -> String.valueOf(ofNode).contains(gres)));
  }

  private static Set<String> named(Struct work, String total, Release controller) {
    return Stream.of(total, "tres_per_node", "tres_per_socket", "tres_per_task")
        .flatMap(list -> TresCount.parse(work.text(list), controller).stream())
        .filter(item -> item.kind() == TresCount.Kind.GRES && !item.isZero())
        .map(TresCount::resource)
        .collect(Collectors.toSet());
  }
}
