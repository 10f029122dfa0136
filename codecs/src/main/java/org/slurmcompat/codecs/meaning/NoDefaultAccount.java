package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/**
 * From 22.05 an empty {@code DefaultAccount} asks that a user have none. An older slurmdbd would
 * change nothing and report success.
 */
public final class NoDefaultAccount implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (!crossing.isRequest()
        || crossing.from().isBefore(Release.V22_05)
        || crossing.to().isAtLeast(Release.V22_05)) {
      return Optional.empty();
    }
    SourceField source = crossing.read(crossing.fieldName());
    Direction direction = crossing.direction();
    return Optional.of(
        Rule.value(
            row -> {
              String account = row.text(source);
              if (account != null && account.isEmpty()) {
                throw direction.lacking(
                    "An empty DefaultAccount", release -> release.isAtLeast(Release.V22_05));
              }
              return account;
            }));
  }
}
