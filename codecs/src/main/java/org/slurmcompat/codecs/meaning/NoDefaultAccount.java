package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * From 22.05 an empty {@code DefaultAccount} asks that a user have none. An older slurmdbd would
 * change nothing and report success.
 */
public final class NoDefaultAccount implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (!crossing.isRequest()) {
      return Optional.empty();
    }
    return LaterSyntax.since(
        Release.V22_05, crossing, account -> account.isEmpty() ? "An empty DefaultAccount" : null);
  }
}
