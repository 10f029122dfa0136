package org.slurmcompat.codecs.emulation;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.slurmcompat.codecs.meaning.AssociationSwitches;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * Keeps a deletion from leaving a user with accounts of which none is the default. Up to 21.08
 * sacctmgr checks that, and from 22.05 slurmdbd. Only from 23.11 does the check reach the accounts
 * below a deleted one, and let a user lose several accounts with the default.
 */
abstract class DefaultAccounts implements Emulation {
  @Override
  public boolean isAlsoNeeded(Release client, Release daemon) {
    return client.isAtLeast(Release.V22_05) && daemon.isBefore(Release.V22_05);
  }

  /**
   * @param scope the deletion's filter of associations
   */
  static Message keptBy(Message deletion, Struct scope, Upstream daemon) {
    Transaction transaction = new Transaction(daemon);
    Release client = daemon.clientRelease();
    List<Struct> atRisk = transaction.find("DBD_GET_ASSOCS", atRisk(scope, client));
    List<Struct> defaults = defaultsAmong(atRisk);
    Message reply = daemon.ask(deletion);
    if (defaults.isEmpty() || !Transaction.hasChanged(reply)) {
      return reply;
    }
    boolean mayLeave =
        client.isAtLeast(Release.V23_11)
            || namesUsers(scope)
            || atRisk.stream().filter(each -> each.text("user") != null).count() == defaults.size();
    List<String> lost = lost(defaults, mayLeave, transaction);
    if (lost.isEmpty()) {
      return reply;
    }
    transaction.rollBack();
    long code = ErrorNames.number("ESLURM_NO_REMOVE_DEFAULT_ACCOUNT", client);
    return new Message(reply.type(), new Struct().set("items", lost).set("return_code", code));
  }

  private static boolean namesUsers(Struct scope) {
    List<String> users = Additions.names(scope, "user_list");
    return !users.isEmpty() && !users.contains("");
  }

  /** Selects at least those of the deleted associations that this client's release would guard. */
  private static Struct atRisk(Struct scope, Release client) {
    if (namesUsers(scope)) {
      return new Struct().set("user_list", Additions.names(scope, "user_list"));
    }
    List<String> accounts = Additions.names(scope, "acct_list");
    if (accounts.isEmpty()) {
      return AssociationSwitches.filter(client, "only_defs");
    }
    Struct filter =
        client.isAtLeast(Release.V23_11)
            ? AssociationSwitches.filter(client, "with_sub_accts")
            : new Struct();
    return filter.set("acct_list", accounts);
  }

  private static List<Struct> defaultsAmong(List<Struct> associations) {
    return associations.stream()
        .filter(each -> each.text("user") != null && each.number("is_def") == 1)
        .toList();
  }

  /**
   * @param mayLeave whether a user who has left a cluster altogether needs no default there
   */
  private static List<String> lost(
      List<Struct> defaults, boolean mayLeave, Transaction transaction) {
    List<String> users =
        defaults.stream().map(each -> Objects.toString(each.text("user"))).distinct().toList();
    List<Struct> left = transaction.find("DBD_GET_ASSOCS", new Struct().set("user_list", users));
    Set<List<String>> members = Additions.keys(left, "cluster", "user");
    Set<List<String>> withDefault = Additions.keys(defaultsAmong(left), "cluster", "user");
    return defaults.stream()
        .filter(each -> !withDefault.contains(memberOf(each)))
        .filter(each -> !mayLeave || members.contains(memberOf(each)))
        .map(Transaction::row)
        .toList();
  }

  private static List<String> memberOf(Struct association) {
    return Additions.key(
        Objects.toString(association.text("cluster")), Objects.toString(association.text("user")));
  }
}
