package org.slurmcompat.codecs.emulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/** {@code sacctmgr add account} of 23.11 and later, on a slurmdbd before that. */
public final class AddAccounts implements Emulation {
  private static final String ROOT = "root";

  @Override
  public Message answer(Struct request, Upstream daemon) {
    Struct wanted = request.struct("associations");
    return Additions.answer(
        "DBD_ADD_ACCOUNTS_COND",
        daemon,
        additions -> {
          List<String> names = Additions.names(wanted, "acct_list");
          if (names.isEmpty()) {
            throw additions.failure("SLURM_ERROR", "no account was named");
          }
          String parent =
              Objects.requireNonNullElse(wanted.struct("association").text("parent_acct"), ROOT);
          List<Struct> associations = missingAssociations(additions, wanted, names, parent);
          addAccounts(additions, request.struct("account"), names, parent);
          additions.addAssociations(associations);
        });
  }

  private static List<Struct> missingAssociations(
      Additions additions, Struct wanted, List<String> names, String parent)
      throws Additions.Failure {
    Set<List<String>> existing =
        additions.associations(
            Stream.concat(Stream.of(parent), names.stream()).toList(), List.of(""));
    List<Struct> missing = new ArrayList<>();
    for (String cluster : additions.clusters(wanted)) {
      if (!existing.contains(Additions.key(cluster, parent, "", ""))) {
        throw additions.failure(
            parent.equals(ROOT) ? "ESLURM_INVALID_CLUSTER_NAME" : "ESLURM_INVALID_PARENT_ACCOUNT",
            "No parent account '%s' on cluster '%s'".formatted(parent, cluster));
      }
      for (String name : names) {
        if (existing.contains(Additions.key(cluster, name, "", ""))) {
          additions.report("Already existing account %s on cluster %s".formatted(name, cluster));
        } else {
          missing.add(
              Additions.copy(wanted.struct("association"))
                  .set("cluster", cluster)
                  .set("acct", name)
                  .set("parent_acct", parent));
        }
      }
    }
    return missing;
  }

  private static void addAccounts(
      Additions additions, Struct template, List<String> names, String parent)
      throws Additions.Failure {
    Struct filter = new Struct().set("associations", new Struct().set("acct_list", names));
    Set<List<String>> existing = Additions.keys(additions.find("DBD_GET_ACCOUNTS", filter), "name");
    List<String> missing =
        names.stream().filter(name -> !existing.contains(Additions.key(name))).toList();
    if (missing.isEmpty()) {
      return;
    }
    additions.add(
        "DBD_ADD_ACCOUNTS", missing.stream().map(name -> account(template, name, parent)).toList());
    additions.report(" Adding Account(s)");
    missing.forEach(name -> additions.report("  " + name));
    additions.report(" Settings");
    additions.report("  Description     = " + setting(template, "description", "Account Name"));
    additions.report(
        "  Organization    = " + setting(template, "organization", "Parent/Account Name"));
  }

  private static Struct account(Struct template, String name, String parent) {
    return Additions.copy(template)
        .set("name", name)
        .set("description", setting(template, "description", name))
        .set(
            "organization", setting(template, "organization", parent.equals(ROOT) ? name : parent));
  }

  private static String setting(Struct template, String field, String otherwise) {
    return Objects.requireNonNullElse(template.text(field), otherwise);
  }
}
