package org.slurmcompat.codecs.meaning;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/** A field of {@code sacctmgr modify job} that an older slurmdbd reads and then passes over. */
public final class LaterAmendment implements Meaning {
  private record Amendment(String name, Release since) {}

  private static final Map<String, Amendment> BY_FIELD =
      Map.of(
          "wckey", new Amendment("NewWCKey", Release.V20_02),
          "admin_comment", new Amendment("AdminComment", Release.V22_05),
          "tres_alloc_str", new Amendment("TRES", Release.V25_11));

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Amendment amendment = requireNonNull(BY_FIELD.get(crossing.fieldName()));
    Predicate<Release> has = release -> release.isAtLeast(amendment.since());
    if (!crossing.isRequest() || !has.test(crossing.from()) || has.test(crossing.to())) {
      return Optional.empty();
    }
    SourceField field = crossing.read(crossing.fieldName());
    SourceField jobId = crossing.read("job_id");
    Direction direction = crossing.direction();
    return Optional.of(
        Rule.value(
            row -> {
              String text = row.text(field);
              // A runaway job is sent whole, with its id; an amendment has none.
              if (text != null && row.number(jobId) == 0) {
                throw direction.lacking("modifying a job's " + amendment.name(), has);
              }
              return text;
            }));
  }
}
