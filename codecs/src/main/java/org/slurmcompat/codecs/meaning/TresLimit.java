package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.Release;

/** A limit on TRES. From 25.11 a count may have a sign, to amend the limit and not replace it. */
public final class TresLimit implements Meaning {
  private static final Pattern AMENDMENT = Pattern.compile("=[+-]");

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (!crossing.isRequest()) {
      return Optional.empty();
    }
    return LaterSyntax.since(
        Release.V25_11,
        crossing,
        limit -> AMENDMENT.matcher(limit).find() ? "changing a TRES limit with += or -=" : null);
  }
}
