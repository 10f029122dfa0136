package org.slurmcompat.codecs.emulation;

import java.util.List;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code sacctmgr modify} of associations. Up to 23.02 the command checks the change and says why
 * nothing came of it, and from 23.11 slurmdbd.
 */
public final class ModifyAssociations implements Emulation {
  static final String REQUEST = "DBD_MODIFY_ASSOCS";

  @Override
  public boolean isAlsoNeeded(Release client, Release daemon) {
    return client.isBefore(Release.V23_11) != daemon.isBefore(Release.V23_11);
  }

  @Override
  public Message answer(Struct request, Upstream daemon) {
    Message reply = daemon.ask(new Message(REQUEST, request));
    Release client = daemon.clientRelease();
    if (client.isBefore(Release.V23_11)) {
      return isUnchanged(reply, client) ? noneChanged() : reply;
    }
    String parent = request.struct("change").text("parent_acct");
    if (parent != null
        && reply.type().equals("DBD_GOT_LIST")
        && !Transaction.hasChanged(reply)
        && !exists(parent, daemon)) {
      long code = ErrorNames.number("ESLURM_INVALID_PARENT_ACCOUNT", client);
      return AccountingResult.of(REQUEST, client, code, "there is no account " + parent);
    }
    return DefaultQos.keptUsable(request, reply, daemon);
  }

  private static boolean isUnchanged(Message reply, Release client) {
    return reply.type().equals(AccountingResult.TYPE)
        && reply.body().number("rc") == ErrorNames.number("SLURM_NO_CHANGE_IN_DATA", client);
  }

  /** For this an older command prints "Nothing modified", which scripts look for. */
  private static Message noneChanged() {
    return new Message("DBD_GOT_LIST", new Struct().set("items", List.of()).set("return_code", 0));
  }

  private static boolean exists(String account, Upstream daemon) {
    Struct filter =
        new Struct().set("associations", new Struct().set("acct_list", List.of(account)));
    return !new Transaction(daemon).find("DBD_GET_ACCOUNTS", filter).isEmpty();
  }
}
