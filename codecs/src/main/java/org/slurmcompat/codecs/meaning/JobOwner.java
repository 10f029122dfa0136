package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.matrix.Release;

/**
 * The user or group of a job. "Whoever sends this" is NO_VAL up to 22.05 and 99 since, which an
 * older controller would take for a real id. 19.05 knows neither on a new job, and on an update any
 * real id demands a superuser.
 */
public final class JobOwner implements Meaning {
  private static final long NOBODY = 99;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Release to = crossing.to();
    if (crossing.from() == to) {
      return Optional.empty();
    }
    long senderInSource = senderMark(crossing.from());
    boolean isUser = crossing.fieldName().equals("user_id");
    SourceField field = crossing.read(crossing.fieldName());
    JobPurpose purpose = JobPurpose.of(crossing);
    return Optional.of(
        Rule.number(
            row -> {
              long id = row.number(field);
              long sender = isUser ? row.sender().uid() : row.sender().gid();
              if (id == senderInSource) {
                return to.isAtLeast(Release.V23_02) || purpose.isUpdate(row)
                    ? senderMark(to)
                    : sender;
              }
              if (id == NOBODY && senderMark(to) == NOBODY && sender != NOBODY) {
                // Passing it on would run root's job for nobody as root.
                throw new Refusal(
                    "%s=99 cannot be said to Slurm %s, where 99 stands for the sender"
                        .formatted(isUser ? "--uid" : "--gid", to));
              }
              return id;
            }));
  }

  private static long senderMark(Release release) {
    return release.isAtLeast(Release.V23_02) ? NOBODY : NO_VAL;
  }
}
