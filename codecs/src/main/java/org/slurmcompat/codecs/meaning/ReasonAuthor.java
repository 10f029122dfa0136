package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * Up to 21.08 the controller takes the client's word for who gave a node its reason. Later clients
 * say nothing, or zero, which would put every reason down to root.
 */
public final class ReasonAuthor implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())
        && (crossing.from().isBefore(Release.V22_05) || crossing.to().isAtLeast(Release.V22_05))) {
      return Optional.empty();
    }
    SourceField reason = crossing.read("reason");
    boolean isRead = crossing.to().isBefore(Release.V22_05);
    return Optional.of(
        Rule.number(row -> isRead && row.text(reason) != null ? row.sender().uid() : 0));
  }
}
