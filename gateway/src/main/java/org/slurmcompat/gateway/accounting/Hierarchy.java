package org.slurmcompat.gateway.accounting;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.meaning.AccountTree;
import org.slurmcompat.codecs.meaning.AssociationSwitches;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.matrix.Release;

/** Fetches the tree of accounts for the replies that a client sorts or groups by it. */
final class Hierarchy {
  private Hierarchy() {}

  static CompletableFuture<AccountTree> neededFor(Body request, Interpreter interpreter) {
    String type = request.type();
    byte[] body = request.array();
    Release client = interpreter.client();
    if (usesPaths(client) == usesPaths(interpreter.farEnd().release())
        || !needsTree(type, body, client)) {
      return CompletableFuture.completedFuture(AccountTree.UNKNOWN);
    }
    Struct filter = allAccounts(client);
    if (needsUsers(type, body, client)) {
      filter.set("user_list", null);
    }
    return interpreter
        .ask(new Message("DBD_GET_ASSOCS", filter))
        .thenApply(reply -> AccountTree.of(reply.body().structs("items")));
  }

  private static boolean usesPaths(Release release) {
    return release.isAtLeast(Release.V23_11);
  }

  /** Of those who list jobs only sreport needs it, and programs that poll sacct are spared. */
  private static boolean needsTree(String type, byte[] body, Release client) {
    if (!type.equals("DBD_GET_JOBS_COND")) {
      return type.equals("DBD_GET_ASSOCS");
    }
    Table table = Layouts.shipped().table("AccountedJobFilterFlags");
    List<String> flags =
        table.names(Message.decode(type, client, body).body().number("flags"), client);
    return flags.contains("JOBCOND_FLAG_DUP") && !flags.contains("JOBCOND_FLAG_NO_TRUNC");
  }

  /**
   * A listing WithDeleted is the one by which a database is checked for gaps and repeats. The
   * others are spared the users, who far outnumber the accounts, and so agree with the jobs in a
   * report.
   */
  private static boolean needsUsers(String type, byte[] body, Release client) {
    if (usesPaths(client) || !type.equals("DBD_GET_ASSOCS")) {
      return false;
    }
    Struct filter = Message.decode(type, client, body).body();
    return filter.number("with_deleted") != 0 && filter.number("with_usage") == 0;
  }

  /** The user "" selects accounts. Deleted ones still own past jobs. */
  private static Struct allAccounts(Release client) {
    return AssociationSwitches.filter(client, "with_deleted", "without_parent_limits")
        .set("user_list", List.of(""));
  }
}
