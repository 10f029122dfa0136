package org.slurmcompat.codecs.emulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/** {@code sacctmgr add user} of 23.11 and later, on a slurmdbd before that. */
public final class AddUsers implements Emulation {
  private static final List<String> ADMIN_LEVELS =
      List.of("Not Set", "None", "Operator", "Administrator");

  @Override
  public Message answer(Struct request, Upstream daemon) {
    Struct wanted = request.struct("associations");
    Struct template = request.struct("user");
    return Additions.answer(
        "DBD_ADD_USERS_COND",
        daemon,
        additions -> {
          List<String> users = Additions.names(wanted, "user_list");
          if (users.isEmpty()) {
            throw additions.failure("SLURM_ERROR", "no user was named");
          }
          List<String> clusters = additions.clusters(wanted);
          List<String> newUsers = missingUsers(additions, users);
          List<Struct> associations =
              missingAssociations(additions, wanted, clusters, users).stream()
                  .map(each -> each.set("is_def", isDefault(each, template, wanted, newUsers)))
                  .toList();
          // A user without an association could run nothing, and would have no default account.
          if (associations.isEmpty() && wanted.list("wckey_list").isEmpty()) {
            return;
          }
          addUsers(additions, template, newUsers);
          additions.addAssociations(associations);
          addKeys(additions, wanted, template, clusters, users);
        });
  }

  private static List<String> missingUsers(Additions additions, List<String> users)
      throws Additions.Failure {
    Struct filter = new Struct().set("associations", new Struct().set("user_list", users));
    Set<List<String>> existing = Additions.keys(additions.find("DBD_GET_USERS", filter), "name");
    return users.stream().filter(name -> !existing.contains(Additions.key(name))).toList();
  }

  private static void addUsers(Additions additions, Struct template, List<String> names)
      throws Additions.Failure {
    if (names.isEmpty()) {
      return;
    }
    additions.add(
        "DBD_ADD_USERS",
        names.stream().map(name -> Additions.copy(template).set("name", name)).toList());
    additions.report(" Adding User(s)");
    names.forEach(name -> additions.report("  " + name));
    additions.report(" Settings");
    if (template.text("default_acct") != null) {
      additions.report("  Default Account = " + template.text("default_acct"));
    }
    if (template.text("default_wckey") != null) {
      additions.report("  Default WCKey   = " + template.text("default_wckey"));
    }
    int level = (int) template.number("admin_level");
    if (level > 0 && level < ADMIN_LEVELS.size()) {
      additions.report("  Admin Level     = " + ADMIN_LEVELS.get(level));
    }
  }

  private static List<Struct> missingAssociations(
      Additions additions, Struct wanted, List<String> clusters, List<String> users)
      throws Additions.Failure {
    List<String> accounts = Additions.names(wanted, "acct_list");
    if (accounts.isEmpty()) {
      return List.of();
    }
    Set<List<String>> existing =
        additions.associations(accounts, Stream.concat(Stream.of(""), users.stream()).toList());
    List<String> named = Additions.names(wanted, "partition_list");
    List<String> partitions = named.isEmpty() ? List.of("") : named;
    List<Struct> missing = new ArrayList<>();
    for (String cluster : clusters) {
      for (String account : accounts) {
        if (!existing.contains(Additions.key(cluster, account, "", ""))) {
          additions.report("No account %s on cluster %s, skipping.".formatted(account, cluster));
          continue;
        }
        for (String user : users) {
          partitions.stream()
              .filter(each -> !existing.contains(Additions.key(cluster, account, user, each)))
              .map(
                  each ->
                      Additions.copy(wanted.struct("association"))
                          .set("partition", each.isEmpty() ? null : each))
              .forEach(
                  each ->
                      missing.add(
                          each.set("cluster", cluster).set("acct", account).set("user", user)));
        }
      }
    }
    return missing;
  }

  /** Without DefaultAccount, a new user's first account is the default and others keep theirs. */
  private static long isDefault(
      Struct association, Struct template, Struct wanted, List<String> newUsers) {
    String account = template.text("default_acct");
    if (account == null && newUsers.contains(association.text("user"))) {
      account = Additions.names(wanted, "acct_list").get(0);
    }
    return account != null && account.equalsIgnoreCase(association.text("acct")) ? 1 : 0;
  }

  private static void addKeys(
      Additions additions,
      Struct wanted,
      Struct template,
      List<String> clusters,
      List<String> users)
      throws Additions.Failure {
    List<String> names = Additions.names(wanted, "wckey_list");
    if (names.isEmpty()) {
      return;
    }
    String byDefault = Objects.requireNonNullElse(template.text("default_wckey"), names.get(0));
    Set<List<String>> existing =
        Additions.keys(
            additions.find("DBD_GET_WCKEYS", new Struct().set("user_list", users)),
            "cluster",
            "user",
            "name");
    List<Struct> missing = new ArrayList<>();
    for (String cluster : clusters) {
      for (String user : users) {
        names.stream()
            .filter(name -> !existing.contains(Additions.key(cluster, user, name)))
            .map(
                name ->
                    new Struct().set("name", name).set("is_def", name.equals(byDefault) ? 1 : 0))
            .forEach(key -> missing.add(key.set("cluster", cluster).set("user", user)));
      }
    }
    additions.add("DBD_ADD_WCKEYS", missing);
    if (!missing.isEmpty()) {
      additions.report(" Wckey(s)");
    }
    for (Struct key : missing) {
      additions.report(
          "  C = %-10.10s W = %-10.10s U = %-9.9s"
              .formatted(key.text("cluster"), key.text("name"), key.text("user")));
    }
  }
}
