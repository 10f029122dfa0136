package org.slurmcompat.codecs.emulation;

import java.util.ArrayList;
import java.util.List;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** A slurmdbd of 20.11 that lists some associations before a change, and others after it. */
final class ChangedDatabase extends StandIn {
  static final Message ROLLBACK =
      new Message("DBD_FINI", new Struct().set("close_conn", 0).set("commit", 0));
  static final Message CHANGED =
      new Message("DBD_GOT_LIST", new Struct().set("items", List.of("it")).set("return_code", 0));

  final List<Message> requests = new ArrayList<>();
  Message outcome = CHANGED;
  List<Struct> accounts = List.of();
  private List<Struct> listed;
  private final List<Struct> after;

  /** With null after the change, the daemon then fails to list. */
  ChangedDatabase(List<Struct> before, List<Struct> after) {
    this(Release.V24_11, before, after);
  }

  ChangedDatabase(Release client, List<Struct> before, List<Struct> after) {
    super(client, "20.11.4", 0);
    this.listed = before;
    this.after = after;
  }

  static Struct association(String cluster, String account, String user) {
    return new Struct()
        .set("cluster", cluster)
        .set("acct", account)
        .set("user", user)
        .set("is_def", 0);
  }

  @Override
  public Message ask(Message request) {
    requests.add(request);
    return switch (request.type()) {
      case "DBD_GET_ASSOCS" ->
          listed == null ? AccountingResult.answering(0, 7000, "it is down") : found(listed);
      case "DBD_GET_QOS" -> found(List.of(new Struct().set("id", 2).set("name", "high")));
      case "DBD_GET_ACCOUNTS" -> found(accounts);
      case "DBD_FINI" -> AccountingResult.answering(0, 0, null);
      default -> {
        listed = after;
        yield outcome;
      }
    };
  }

  private static Message found(List<Struct> items) {
    return new Message("DBD_GOT", new Struct().set("items", items).set("return_code", 0));
  }
}
