package org.slurmcompat.gateway.accounting;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;
import static org.slurmcompat.gateway.accounting.AddedAssociations.text;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.matrix.Release;

/**
 * Up to 21.08 sacctmgr marks each new association of a user's default account as a default, such as
 * one for a partition. From 22.05 slurmdbd would then let nobody delete it.
 */
final class RepeatedDefaults {
  private RepeatedDefaults() {}

  /** The request, without the mark on associations whose account is the default already. */
  static CompletableFuture<Body> unmarked(Body request, Interpreter interpreter) {
    if (!request.type().equals("DBD_ADD_ASSOCS")
        || request.release().isAtLeast(Release.V22_05)
        || interpreter.farEnd().release().isBefore(Release.V22_05)) {
      return CompletableFuture.completedFuture(request);
    }
    Message addition = request.decode();
    List<Struct> marked = defaultsIn(addition).toList();
    if (marked.isEmpty()) {
      return CompletableFuture.completedFuture(request);
    }
    List<String> users = marked.stream().map(each -> text(each, "user")).distinct().toList();
    return interpreter
        .untranslated()
        .ask(new Message("DBD_GET_ASSOCS", new Struct().set("user_list", users)))
        .thenApply(
            found -> {
              Set<List<String>> existing =
                  defaultsIn(found).map(RepeatedDefaults::membership).collect(Collectors.toSet());
              marked.stream()
                  .filter(each -> existing.contains(membership(each)))
                  .forEach(each -> each.set("is_def", NO_VAL16));
              return Body.of(addition, request.release());
            });
  }

  private static Stream<Struct> defaultsIn(Message message) {
    return message.body().structs("items").stream()
        .filter(each -> each.text("user") != null && each.number("is_def") == 1);
  }

  private static List<String> membership(Struct association) {
    return Stream.of("cluster", "user", "acct").map(field -> text(association, field)).toList();
  }
}
