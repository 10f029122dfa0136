package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Optional;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.matrix.Release;

/**
 * The flags of a request to signal jobs. No table can describe them, because leave to cancel a
 * scrontab job is implied up to 22.05, withheld by a flag up to 23.11, and granted by one since.
 */
public final class KillRequestFlags implements Meaning {
  /** Batch, steps only, full, federation requeue, hurry, out of memory, no siblings. */
  private static final long IN_ALL_RELEASES = 0xfd;

  /** Up to 22.05 scancel sets this bit for whole arrays, and no controller reads it. */
  private static final long WHOLE_ARRAY = 0x2;

  private static final long SPARE_CRON = 0x200;
  private static final long CANCEL_CRON = 0x1000;

  private record Addition(long bit, Release since, String purpose) {}

  private static final List<Addition> ADDITIONS =
      List.of(
          new Addition(0x100, Release.V20_02, "a signal for the end of a reservation"),
          new Addition(0x2, Release.V23_02, "signalling an array's last task by its job id"),
          new Addition(0x400, Release.V23_11, "a signal that does not fail the step"),
          new Addition(0x800, Release.V23_11, "a report on each signalled job"),
          new Addition(0x2000, Release.V25_05, "cancelling a job as failed"));

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Release from = crossing.from();
    Release to = crossing.to();
    if (from == to) {
      return Optional.empty();
    }
    SourceField flags = crossing.read(crossing.fieldName());
    return Optional.of(Rule.number(row -> translate(row.number(flags), from, to)));
  }

  private static long translate(long flags, Release from, Release to) {
    long result = (flags & IN_ALL_RELEASES) | cronBits(mayCancelCron(flags, from), to);
    long rest = flags & ~(IN_ALL_RELEASES | SPARE_CRON | CANCEL_CRON);
    if (from.isBefore(Release.V23_02)) {
      rest &= ~WHOLE_ARRAY;
    }
    for (Addition addition : ADDITIONS) {
      if ((rest & addition.bit) != 0 && from.isAtLeast(addition.since)) {
        if (to.isBefore(addition.since)) {
          throw Refusal.lacking(
              addition.purpose, from, to, release -> release.isAtLeast(addition.since));
        }
        result |= addition.bit;
        rest &= ~addition.bit;
      }
    }
    if (rest != 0) {
      throw new Refusal("signal flags 0x%x are unknown in Slurm %s".formatted(rest, from));
    }
    return result;
  }

  private static boolean mayCancelCron(long flags, Release release) {
    return release.isAtLeast(Release.V24_05)
        ? (flags & CANCEL_CRON) != 0
        : (flags & SPARE_CRON) == 0;
  }

  private static long cronBits(boolean mayCancel, Release release) {
    if (release.isAtLeast(Release.V24_05)) {
      return mayCancel ? CANCEL_CRON : 0;
    }
    return mayCancel || release.isBefore(Release.V23_02) ? 0 : SPARE_CRON;
  }
}
