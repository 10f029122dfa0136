package org.slurmcompat.gateway.steps;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/**
 * Up to 23.02 an allocation tells the command where its cloud nodes are, and the command tells each
 * node. A command that knew would dial them past the gateway, so the gateway tells the nodes.
 */
final class CloudAddresses {
  private final Cache<Long, String> byJob = Caffeine.newBuilder().maximumSize(10_000).build();

  /** Takes the addresses out of a controller's message, if it is about allocations. */
  void withhold(Message message) {
    Struct body = message.body();
    for (Struct allocation : body.has("components") ? body.structs("components") : List.of(body)) {
      String aliases = allocation.text("alias_list");
      if (aliases != null) {
        byJob.put(allocation.number("job_id"), aliases);
      }
      allocation.set("alias_list", null).set("has_node_addresses", 0);
    }
  }

  void restore(Struct launch) {
    launch.set("alias_list", byJob.getIfPresent(launch.number("job_id")));
  }
}
