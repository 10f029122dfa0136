package org.slurmcompat.codecs.emulation;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/**
 * One {@code sacctmgr add} on a slurmdbd before 23.11, which takes only finished records. It
 * collects the report that a later slurmdbd would send; committing stays with the client.
 */
final class Additions {
  /** Ends the request with this answer. */
  static final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    private final long code;

    private Failure(long code, @Nullable String comment) {
      super(comment, null, false, false);
      this.code = code;
    }
  }

  /** What makes the additions. */
  interface Steps {
    void run(Additions additions) throws Failure;
  }

  private final Upstream daemon;
  private final StringBuilder report = new StringBuilder();
  private boolean addedAny;

  private Additions(Upstream daemon) {
    this.daemon = daemon;
  }

  static Message answer(String request, Upstream daemon, Steps steps) {
    Additions additions = new Additions(daemon);
    try {
      steps.run(additions);
      long code = additions.addedAny ? 0 : additions.code("SLURM_NO_CHANGE_IN_DATA");
      String report = additions.report.toString();
      return additions.result(
          request, code, report.isEmpty() ? "Request didn't affect anything\n" : report);
    } catch (Failure failure) {
      // After a denial slurmdbd hangs up, which rolls back too.
      if (failure.code != additions.code("ESLURM_ACCESS_DENIED")) {
        additions.rollBack();
      }
      return additions.result(request, failure.code, failure.getMessage());
    } catch (Refusal refusal) {
      additions.rollBack();
      throw refusal;
    }
  }

  private void rollBack() {
    if (addedAny) {
      new Transaction(daemon).rollBack();
    }
  }

  private Message result(String request, long code, @Nullable String comment) {
    return AccountingResult.of(request, daemon.clientRelease(), code, comment);
  }

  private long code(String name) {
    return ErrorNames.number(name, daemon.clientRelease());
  }

  Failure failure(String codeName, String comment) {
    return new Failure(code(codeName), comment);
  }

  void report(String line) {
    report.append(line).append('\n');
  }

  List<Struct> find(String request, Struct filter) throws Failure {
    return checked(daemon.ask(new Message(request, filter))).structs("items");
  }

  /** Sends nothing if there are no records. */
  void add(String request, List<Struct> records) throws Failure {
    if (!records.isEmpty()) {
      checked(daemon.ask(new Message(request, new Struct().set("items", records))));
      addedAny = true;
    }
  }

  private static Struct checked(Message reply) throws Failure {
    Struct body = reply.body();
    boolean isResult = reply.type().equals(AccountingResult.TYPE);
    long code = body.number(isResult ? "rc" : "return_code");
    if (code != 0) {
      throw new Failure(code, isResult ? body.text("comment") : null);
    }
    return body;
  }

  /** The clusters that the request names, or else all that this database manages. */
  List<String> clusters(Struct wanted) throws Failure {
    List<String> named = names(wanted, "cluster_list");
    if (!named.isEmpty()) {
      return named;
    }
    long external =
        Layouts.shipped().table("ClusterFlags").number("CLUSTER_FLAG_EXT", daemon.clientRelease());
    return find("DBD_GET_CLUSTERS", new Struct().set("flags", Type.Scalar.U32.noVal())).stream()
        .filter(cluster -> (cluster.number("flags") & external) == 0)
        .map(cluster -> String.valueOf(cluster.text("name")))
        .toList();
  }

  /** Those associations of these accounts that exist. The user "" stands for the account itself. */
  Set<List<String>> associations(List<String> accounts, List<String> users) throws Failure {
    Struct filter = new Struct().set("acct_list", accounts).set("user_list", users);
    return keys(find("DBD_GET_ASSOCS", filter), "cluster", "acct", "user", "partition");
  }

  void addAssociations(List<Struct> associations) throws Failure {
    add("DBD_ADD_ASSOCS", associations);
    if (!associations.isEmpty()) {
      report(" Associations =");
    }
    associations.forEach(added -> report("  " + Transaction.row(added)));
  }

  static List<String> names(Struct request, String field) {
    return request.list(field).stream().map(String::valueOf).distinct().toList();
  }

  /** The database compares names without regard to case. */
  static List<String> key(String... names) {
    return Stream.of(names).map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }

  static Set<List<String>> keys(List<Struct> records, String... fields) {
    return records.stream()
        .map(record -> Stream.of(fields).map(field -> Objects.toString(record.text(field), "")))
        .map(names -> key(names.toArray(String[]::new)))
        .collect(Collectors.toSet());
  }

  static Struct copy(Struct template) {
    Struct copy = new Struct();
    template.asMap().forEach(copy::set);
    return copy;
  }
}
