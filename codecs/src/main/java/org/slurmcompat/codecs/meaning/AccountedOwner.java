package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/** The uid of a past job. Up to 20.02 slurmdbd leaves it 0 where it knows the user's name. */
public final class AccountedOwner implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.isRequest() || !looksUpNames(crossing.from(), crossing.to())) {
      return Optional.empty();
    }
    SourceField uid = crossing.read("uid");
    SourceField user = crossing.read("user");
    return Optional.of(
        Rule.number(
            row -> {
              String name = row.text(user);
              return name == null ? row.number(uid) : row.sender().uids().applyAsLong(name);
            }));
  }

  /** Whether translating a listing of jobs calls on {@link Sender#uids}, which may block. */
  public static boolean looksUpNames(Release daemon, Release client) {
    return daemon.isBefore(Release.V20_11) && client.isAtLeast(Release.V20_11);
  }
}
