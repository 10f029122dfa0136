package org.slurmcompat.codecs.emulation;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.time.Duration;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/**
 * Signals jobs with the one-job request that every release has.
 *
 * @param wholeArrays are cancelled by their own number, as only then does the record of the waiting
 *     tasks still list them
 */
record KillSender(Upstream controller, long signal, long flags, Set<Long> wholeArrays) {
  /**
   * A controller that limits a user's rate has not looked at the request, so it may be repeated.
   */
  private static final String SLOW_DOWN = "SLURMCTLD_COMMUNICATIONS_BACKOFF";

  private static final int MAX_ATTEMPTS = 5;
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** Tasks of one array that are in one state share a request, and its outcome. */
  private record Batch(long id, boolean isArray, boolean isRestOfArray, long state) {
    static Batch of(ListedJob job, Set<Long> wholeArrays) {
      if (job.arrayId() != 0 && wholeArrays.contains(job.arrayId())) {
        return new Batch(job.arrayId(), false, false, 0);
      }
      boolean isArray = job.arrayId() != 0;
      return new Batch(
          isArray ? job.arrayId() : job.id(), isArray, job.isRestOfArray(), job.baseState());
    }
  }

  void signal(List<KillTarget> targets, KillResults results) {
    Set<Long> ids = targets.stream().map(target -> target.job().id()).collect(Collectors.toSet());
    Map<Batch, List<KillTarget>> batches =
        targets.stream()
            // The controller passes a leader's signal on to the other components.
            .filter(
                target -> target.job().hetOffset() == 0 || !ids.contains(target.job().hetJobId()))
            // Waiting jobs go first, or they would start on what the others set free.
            .sorted(Comparator.comparingLong(target -> target.job().baseState()))
            .collect(
                Collectors.groupingBy(
                    target -> Batch.of(target.job(), wholeArrays),
                    LinkedHashMap::new,
                    Collectors.toList()));
    batches.forEach(
        (batch, members) -> {
          String code = send(name(batch, members));
          members.forEach(target -> results.add(target.id(), code));
        });
  }

  /** An array's own number would mean all of its tasks. */
  private static String name(Batch batch, List<KillTarget> members) {
    if (!batch.isArray) {
      return Long.toString(batch.id);
    }
    BitSet tasks = new BitSet();
    members.forEach(target -> tasks.or(target.tasks()));
    return batch.id + "_[" + ArrayTasks.toRanges(tasks) + "]";
  }

  private String send(String jobs) {
    Struct request =
        new Struct()
            .set("job_id", NO_VAL)
            .set("step_id", NO_VAL)
            .set("job_id_str", jobs)
            .set("signal", signal)
            .set("flags", flags);
    for (int attempt = 1; ; attempt++) {
      Message reply = controller.ask(new Message("REQUEST_KILL_JOB", request));
      String code = ErrorNames.of(reply, controller.clientRelease());
      if (!code.equals(SLOW_DOWN) || attempt == MAX_ATTEMPTS) {
        return code;
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }
}
