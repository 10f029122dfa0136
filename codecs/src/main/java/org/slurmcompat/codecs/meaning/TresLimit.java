package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.regex.Pattern;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/** A limit on TRES. From 25.11 a count may have a sign, to amend the limit and not replace it. */
public final class TresLimit implements Meaning {
  private static final Pattern AMENDMENT = Pattern.compile("=[+-]");

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (!crossing.isRequest() || !canAmend(crossing.from()) || canAmend(crossing.to())) {
      return Optional.empty();
    }
    SourceField field = crossing.read(crossing.fieldName());
    Direction direction = crossing.direction();
    return Optional.of(
        Rule.value(
            row -> {
              String limit = row.text(field);
              if (limit != null && AMENDMENT.matcher(limit).find()) {
                throw direction.lacking("changing a TRES limit with += or -=", TresLimit::canAmend);
              }
              return limit;
            }));
  }

  private static boolean canAmend(Release release) {
    return release.isAtLeast(Release.V25_11);
  }
}
