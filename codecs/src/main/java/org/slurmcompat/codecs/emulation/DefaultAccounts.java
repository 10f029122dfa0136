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
 * sacctmgr checks that, and from 22.05 slurmdbd.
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
    List<Struct> defaults =
        defaultsAmong(transaction.find("DBD_GET_ASSOCS", atRisk(scope, daemon.clientRelease())));
    Message reply = daemon.ask(deletion);
    if (defaults.isEmpty() || !Transaction.hasChanged(reply)) {
      return reply;
    }
    List<String> lost = lost(defaults, transaction);
    if (lost.isEmpty()) {
      return reply;
    }
    transaction.rollBack();
    long code = ErrorNames.number("ESLURM_NO_REMOVE_DEFAULT_ACCOUNT", daemon.clientRelease());
    return new Message(reply.type(), new Struct().set("items", lost).set("return_code", code));
  }

  /** Selects at least what the deletion does, which takes the accounts below an account too. */
  private static Struct atRisk(Struct scope, Release client) {
    List<String> users = Additions.names(scope, "user_list");
    if (!users.isEmpty() && !users.contains("")) {
      return new Struct().set("user_list", users);
    }
    List<String> accounts = Additions.names(scope, "acct_list");
    String narrowing = accounts.isEmpty() ? "only_defs" : "with_sub_accts";
    return AssociationSwitches.filter(client, narrowing).set("acct_list", accounts);
  }

  private static List<Struct> defaultsAmong(List<Struct> associations) {
    return associations.stream()
        .filter(each -> each.text("user") != null && each.number("is_def") == 1)
        .toList();
  }

  /** A user who has left a cluster altogether needs no default there. */
  private static List<String> lost(List<Struct> defaults, Transaction transaction) {
    List<String> users =
        defaults.stream().map(each -> Objects.toString(each.text("user"))).distinct().toList();
    List<Struct> left = transaction.find("DBD_GET_ASSOCS", new Struct().set("user_list", users));
    Set<List<String>> members = Additions.keys(left, "cluster", "user");
    Set<List<String>> withDefault = Additions.keys(defaultsAmong(left), "cluster", "user");
    return defaults.stream()
        .filter(each -> members.contains(memberOf(each)) && !withDefault.contains(memberOf(each)))
        .map(Transaction::row)
        .toList();
  }

  private static List<String> memberOf(Struct association) {
    return Additions.key(
        Objects.toString(association.text("cluster")), Objects.toString(association.text("user")));
  }
}
