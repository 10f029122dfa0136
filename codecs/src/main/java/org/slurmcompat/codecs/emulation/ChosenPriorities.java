package org.slurmcompat.codecs.emulation;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * Up to 22.05 sprio has the controller choose by job, user and partition. Later controllers list
 * every job, so the choosing is done here.
 */
public final class ChosenPriorities implements Emulation {
  private static final String REPLY = "RESPONSE_PRIORITY_FACTORS";

  @Override
  public boolean isAlsoNeeded(Release client, Release controller) {
    return client == Release.V19_05
        || (client.isBefore(Release.V23_02) && controller.isAtLeast(Release.V23_02));
  }

  @Override
  public Message answer(Struct request, Upstream controller) {
    Message all = controller.ask(new Message("REQUEST_PRIORITY_FACTORS", new Struct()));
    if (!all.type().equals(REPLY)) {
      return all;
    }
    String partitions = request.text("partitions");
    Predicate<Struct> isChosen =
        among(request.get("job_id_list"), "job_id")
            .and(among(request.get("uid_list"), "user_id"))
            .and(among(partitions == null ? null : List.of(partitions.split(",", -1)), "partition"))
            .and(ChosenPriorities::canBeShown);
    List<Struct> jobs = all.body().structs("jobs").stream().filter(isChosen).toList();
    // sprio takes a null list, and not an empty one, for "no such jobs".
    return new Message(REPLY, new Struct().set("jobs", jobs.isEmpty() ? null : jobs));
  }

  private static Predicate<Struct> among(@Nullable Object wanted, String field) {
    if (!(wanted instanceof List<?> values)) {
      return job -> true;
    }
    Set<?> chosen = new HashSet<>(values);
    return job -> chosen.contains(job.get(field));
  }

  /**
   * A job whose priority was set by hand has no factors, not even the offset of its nice value.
   * 19.05 has no field for that priority, and its own controller leaves such a job out.
   */
  private static boolean canBeShown(Struct job) {
    return job.has("direct_prio") || job.number("nice") != 0;
  }
}
