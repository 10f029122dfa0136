package org.slurmcompat.codecs.emulation;

import java.util.List;
import java.util.Objects;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/**
 * The changes that slurmdbd has made for a client, which only that client sees until it commits.
 */
record Transaction(Upstream daemon) {
  /** Whether a reply lists what a request has changed. */
  static boolean hasChanged(Message reply) {
    return reply.type().equals("DBD_GOT_LIST")
        && reply.body().number("return_code") == 0
        && !reply.body().list("items").isEmpty();
  }

  /** A change that cannot be checked is given up. */
  List<Struct> find(String request, Struct filter) {
    Message reply = daemon.ask(new Message(request, filter));
    if (reply.type().equals(AccountingResult.TYPE)) {
      rollBack();
      throw new Refusal(
          "nothing was changed, because slurmdbd does not list what the change affects: "
              + Objects.toString(reply.body().text("comment"), "it gives no reason"));
    }
    return reply.body().structs("items");
  }

  /** Else the client's next commit would include what it was told has failed. */
  void rollBack() {
    daemon.ask(new Message("DBD_FINI", new Struct().set("close_conn", 0).set("commit", 0)));
  }

  /** An association in the columns of sacctmgr's reports. */
  static String row(Struct association) {
    String user = association.text("user");
    String partition = association.text("partition");
    return "C = %-10s A = %-20s".formatted(association.text("cluster"), association.text("acct"))
        + (user == null ? "" : " U = %-9s".formatted(user))
        + (partition == null ? "" : " P = " + partition);
  }
}
