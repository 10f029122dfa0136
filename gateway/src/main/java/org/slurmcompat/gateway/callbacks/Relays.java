package org.slurmcompat.gateway.callbacks;

import io.netty.channel.Channel;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slurmcompat.gateway.clusters.ForeignAllocations;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.ledger.FollowUps;
import org.slurmcompat.gateway.ledger.Ledger;
import org.slurmcompat.gateway.net.Listeners;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Door;
import org.slurmcompat.gateway.pipeline.Pipeline;

/** What all that is carried shares. */
record Relays(
    Core core,
    Listeners listeners,
    Messenger messenger,
    StandInPorts ports,
    Function<ClusterId, CompletableFuture<NodeDirectory>> nodes,
    ForeignAllocations foreignAllocations,
    Ledger ledger,
    FollowUps followUps,
    Runnable onActivity) {
  /** What serves a stand-in's connections through this door. */
  Consumer<Channel> serving(Door door) {
    return channel -> {
      core.relayed().accept(channel);
      Pipeline.serve(core, core.relayed(), door, channel);
    };
  }
}
