package org.slurmcompat.codecs;

import java.util.List;
import java.util.function.Predicate;
import org.slurmcompat.matrix.Release;

/** A request that the controller cannot honour. The message is shown in the user's terminal. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String message) {
    super(message, null, false, false);
  }

  /**
   * Refuses something that the client's release has and the controller's lacks.
   *
   * @param has whether a release has it; the message names the release where that changes
   */
  public static Refusal lacking(
      String what, Release client, Release controller, Predicate<Release> has) {
    List<Release> releases = List.of(Release.values());
    int step = controller.isBefore(client) ? -1 : 1;
    int edge = releases.indexOf(client);
    int end = releases.indexOf(controller);
    while (edge != end && edge + step != end && has.test(releases.get(edge + step))) {
      edge += step;
    }
    String reason =
        step < 0 || edge == end
            ? "needs Slurm " + releases.get(edge)
            : "was removed in Slurm " + releases.get(edge + 1);
    return new Refusal(
        "%s %s; this cluster runs %s and this client is %s"
            .formatted(what, reason, controller, client));
  }
}
