package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.meaning.StepFlags.EXCLUSIVE;
import static org.slurmcompat.codecs.meaning.StepFlags.EXTERNAL_LAUNCHER;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERLAP_FORCE;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import java.util.List;
import java.util.function.LongPredicate;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The CPUs of a step with {@code --overlap}, which from 22.05 it leaves to later steps. 20.11 and
 * 21.08 count them as held, so a later step starts there only if it is not exclusive.
 */
public final class UnheldCpus {
  private UnheldCpus() {}

  public static boolean areCounted(Release client, Release controller) {
    return client.isAtLeast(Release.V22_05)
        && controller.isAtLeast(Release.V20_11)
        && controller.isBefore(Release.V22_05);
  }

  /** 21.08 keeps an exact step waiting for cores that others use, even one with that option. */
  static boolean sharesOnlyWholeNodes(Release controller) {
    return controller == Release.V21_08;
  }

  /** Whether this step request, of the client's release, is to hold nothing. */
  public static boolean holdsNone(Struct asked) {
    return (asked.number("flags") & (OVERLAP_FORCE | EXTERNAL_LAUNCHER)) != 0;
  }

  /**
   * Whether this step request, of the client's release, waits for such steps there too. A
   * controller from 24.05 that is to count the tasks does so only on nodes without any step.
   */
  public static boolean waitsAnyway(Struct asked) {
    return asked.number("num_tasks") == NO_VAL;
  }

  /**
   * Lets a step start that would wait for such steps alone. It still holds its own CPUs.
   *
   * @param step the request in the controller's release
   * @param holdsNone tells those steps by their numbers
   */
  public static void share(Struct step, StepHoldings held, LongPredicate holdsNone) {
    List<Struct> running = held.running();
    long taken = running.stream().mapToLong(each -> each.number("num_cpus")).sum();
    boolean wouldWait =
        (step.number("flags") & WHOLE) != 0
            || taken + step.number("cpu_count") > held.job().number("num_cpus");
    if (wouldWait
        && !running.isEmpty()
        && running.stream().mapToLong(each -> each.number("step_id")).allMatch(holdsNone)) {
      long sharing = sharesOnlyWholeNodes(held.controller()) ? WHOLE : 0;
      step.set("flags", (step.number("flags") & ~EXCLUSIVE) | sharing);
    }
  }
}
