package org.slurmcompat.gateway.accounting;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.matrix.Release;

/**
 * Checks that the associations of an older sacctmgr were added. From 23.11 slurmdbd stops at the
 * first one that it rejects, and yet answers such a request with success.
 */
final class AddedAssociations {
  private static final String ADD_ASSOCIATIONS = "DBD_ADD_ASSOCS";
  private static final Set<String> REQUESTS =
      Set.of(ADD_ASSOCIATIONS, "DBD_ADD_USERS", "DBD_ADD_ACCOUNTS");

  private AddedAssociations() {}

  static boolean mayBeLost(Body request, Release daemon) {
    return REQUESTS.contains(request.type())
        && request.release().isBefore(Release.V23_11)
        && daemon.isAtLeast(Release.V23_11);
  }

  /** The reply, unless it claims a success that the same transaction does not show. */
  static CompletableFuture<Body> confirm(Body request, Body reply, Interpreter interpreter) {
    List<Struct> asked = associationsIn(request.decode());
    if (asked.isEmpty() || !Long.valueOf(0).equals(reply.decode().body().get("rc"))) {
      return CompletableFuture.completedFuture(reply);
    }
    Struct last = asked.get(asked.size() - 1);
    Struct filter =
        new Struct()
            .set("cluster_list", List.of(text(last, "cluster")))
            .set("acct_list", List.of(text(last, "acct")))
            .set("user_list", List.of(text(last, "user")));
    return interpreter
        .untranslated()
        .ask(new Message("DBD_GET_ASSOCS", filter))
        .thenApply(
            found -> {
              if (found.type().equals("DBD_GOT_ASSOCS") && lacks(found.body(), last)) {
                throw new Refusal(
                    "slurmdbd rejected an association without a reason; check that its default QOS"
                        + " is among its QOS, and that its parent account exists");
              }
              return reply;
            });
  }

  /** A new user or account brings its own. */
  private static List<Struct> associationsIn(Message request) {
    List<Struct> items = request.body().structs("items");
    return request.type().equals(ADD_ASSOCIATIONS)
        ? items
        : items.stream().flatMap(owner -> owner.structs("assoc_list").stream()).toList();
  }

  private static boolean lacks(Struct listing, Struct wanted) {
    return listing.structs("items").stream()
        .noneMatch(each -> text(each, "partition").equalsIgnoreCase(text(wanted, "partition")));
  }

  static String text(Struct association, String field) {
    return requireNonNullElse(association.text(field), "");
  }
}
