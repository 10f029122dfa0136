package org.slurmcompat.codecs.emulation;

import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/** {@code sacctmgr delete account}, with the check of {@link DefaultAccounts}. */
public final class RemoveAccounts extends DefaultAccounts {
  @Override
  public Message answer(Struct filter, Upstream daemon) {
    return keptBy(
        new Message("DBD_REMOVE_ACCOUNTS", filter), filter.struct("associations"), daemon);
  }
}
