package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.Optional;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/**
 * The events that a job's owner wants mail about. 19.05 cannot update them and writes 0 for "not
 * set", which later releases read as "no more mail"; their NO_VAL would ask 19.05 for every event.
 */
public final class RequestedMail implements Meaning {
  private static final long INVALID_DEPEND = 0x400;

  /** Begin, end, fail, requeue and stage out. From 20.11 ALL includes INVALID_DEPEND too. */
  private static final long ALL = 0x10f;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Direction direction = crossing.direction();
    if (direction.from() == direction.to()) {
      return Optional.empty();
    }
    SourceField field = crossing.read(crossing.fieldName());
    JobPurpose purpose = JobPurpose.of(crossing);
    return Optional.of(
        Rule.number(row -> translate(row.number(field), purpose.isUpdate(row), direction)));
  }

  private static long translate(long events, boolean isUpdate, Direction direction) {
    Release from = direction.from();
    Release to = direction.to();
    if (events == NO_VAL16 || (isUpdate && from == Release.V19_05)) {
      return to == Release.V19_05 ? 0 : NO_VAL16;
    }
    if (isUpdate && to == Release.V19_05) {
      throw direction.lacking("updating MailType", release -> release != Release.V19_05);
    }
    boolean all = (events & ALL) == ALL;
    if (to.isAtLeast(Release.V20_11)) {
      return all && from.isBefore(Release.V20_11) ? events | INVALID_DEPEND : events;
    }
    if ((events & INVALID_DEPEND) != 0 && !all) {
      throw direction.lacking(
          "--mail-type=INVALID_DEPEND", release -> release.isAtLeast(Release.V20_11));
    }
    return events & ~INVALID_DEPEND;
  }
}
