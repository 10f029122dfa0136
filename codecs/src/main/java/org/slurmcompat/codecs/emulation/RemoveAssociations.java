package org.slurmcompat.codecs.emulation;

import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** {@code sacctmgr delete user NAME account=ACCOUNT}, with the check of {@link DefaultAccounts}. */
public final class RemoveAssociations implements Emulation {
  @Override
  public boolean isAlsoNeeded(Release client, Release daemon) {
    return DefaultAccounts.nobodyChecks(client, daemon);
  }

  @Override
  public Message answer(Struct filter, Upstream daemon) {
    return DefaultAccounts.keptBy(new Message("DBD_REMOVE_ASSOCS", filter), filter, daemon);
  }
}
