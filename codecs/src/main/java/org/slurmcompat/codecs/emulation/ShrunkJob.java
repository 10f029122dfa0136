package org.slurmcompat.codecs.emulation;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.List;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code scontrol update NumNodes=1} for a job that has started. From 23.02 scontrol sends that
 * count as the most nodes too, which an older controller takes only for a waiting job.
 */
public final class ShrunkJob implements Emulation {
  @Override
  public boolean isAlsoNeeded(Release client, Release controller) {
    return client.isAtLeast(Release.V23_02) && controller.isBefore(Release.V23_02);
  }

  @Override
  public Message answer(Struct update, Upstream controller) {
    long most = update.number("max_nodes");
    if (most != NO_VAL && most == update.number("min_nodes") && hasStarted(update, controller)) {
      update.set("max_nodes", NO_VAL);
    }
    return controller.ask(new Message("REQUEST_UPDATE_JOB", update));
  }

  /** A job that cannot be listed counts as waiting, and the controller then answers for it. */
  private static boolean hasStarted(Struct update, Upstream controller) {
    String typed = update.text("job_id_str");
    JobSelector job =
        typed == null
            ? JobSelector.of(update.number("job_id"), NO_VAL, NO_VAL)
            : JobSelector.parse(typed);
    return JobListing.covering(List.of(job), controller).selectedBy(job).stream()
        .anyMatch(listed -> !listed.isPending());
  }
}
