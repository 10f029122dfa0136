package org.slurmcompat.gateway.nodes;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.pipeline.Interpreter;

/**
 * Up to 23.02 an allocation tells the command where its cloud nodes are, and the command tells each
 * node. A command that knew would dial them past the gateway. So they are taken from the controller
 * for each step, and travel with that step's credential. Nothing is kept that another could change.
 */
public final class CloudAddresses {
  public static final String FIELD = "alias_list";

  private CloudAddresses() {}

  /** Takes the addresses out of a message, if it is about allocations. */
  public static void withhold(Message message) {
    for (Struct allocation : message.components()) {
      allocation.set(FIELD, null).set("has_node_addresses", 0).set("has_old_addresses", 0);
    }
  }

  /** The addresses of a job's nodes. The interpreter must not translate. */
  public static CompletableFuture<Optional<String>> of(long job, Interpreter controller) {
    if (!Layouts.shipped().body("REQUEST_LAUNCH_TASKS", controller.client()).has(FIELD)) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    return controller
        .ask(new Message("REQUEST_JOB_ALLOCATION_INFO", new Struct().set("job_id", job)))
        .thenApply(allocation -> Optional.ofNullable(allocation.body().text(FIELD)));
  }
}
