package org.slurmcompat.gateway.callbacks;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Listener;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Door;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Proof;
import org.slurmcompat.gateway.pipeline.Rejection;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.pipeline.Translation;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/**
 * The barrier of PMI-1. Each task tells srun a port, and when all have, srun sends the keys there.
 * The gateway gives srun one port of its own for all tasks, and passes the keys on to each.
 */
final class PmiBarrier implements Door {
  static final String REQUEST = "PMI_KVS_GET_REQ";

  private static final int MAX_TASKS = 16_384;

  private record Task(InetSocketAddress address, Release release) {}

  private final Relays relays;
  private final Carried srun;
  private final Listener srunPort;
  private final Map<Long, Task> waiting = new HashMap<>();
  private int released;
  private int ownPort;

  PmiBarrier(Relays relays, Carried srun, Listener srunPort) {
    this.relays = relays;
    this.srun = srun;
    this.srunPort = srunPort;
  }

  /** Notes where the task waits, and puts the gateway in its place. This blocks. */
  void enter(Struct request, Release release) {
    InetAddress node =
        relays
            .nodes()
            .apply(srun.note().cluster())
            .join()
            .hostNamed(String.valueOf(request.text("hostname")));
    Task task = new Task(new InetSocketAddress(node, (int) request.number("port")), release);
    synchronized (this) {
      if (waiting.size() >= MAX_TASKS) {
        throw new Refusal("PMI-1 is relayed for %d tasks at most".formatted(waiting.size()));
      }
      waiting.put(request.number("task_id"), task);
      if (ownPort == 0) {
        ownPort = srun.openBeside(srunPort, relays.serving(this));
      }
      request.set("hostname", "127.0.0.1").set("port", ownPort);
    }
  }

  @Override
  public Route route() {
    return Route.BARRIER;
  }

  @Override
  public Proof begin(Site site, FrameHead head) throws AuthFailure {
    return Proof.ofCallback(srun.party(), head);
  }

  @Override
  public CompletableFuture<Optional<Outgoing>> serve(Request keys) {
    return Futures.on(
        relays.core().transport().workers(),
        () -> {
          release(keys.party(), keys.decode());
          return CompletableFuture.completedFuture(
              Optional.of(keys.reply(Rejection.returnCode(0))));
        });
  }

  /** Waits for srun's last copy, lest a late one be taken for the keys of the next barrier. */
  private void release(Party party, Message keys) {
    List<Task> tasks;
    synchronized (this) {
      released += 1 + keys.body().list("further_tasks").size();
      if (released < waiting.size()) {
        return;
      }
      tasks = List.copyOf(waiting.values());
      waiting.clear();
      released = 0;
    }
    keys.body().set("further_tasks", List.of());
    Body all = Body.of(keys, party.release());
    for (Task task : tasks) {
      // A task that cannot be reached has ended, which srun learns from its node.
      var unused =
          relays
              .messenger()
              .send(party, task.address, Translation.of(all, task.release, party.sender()));
    }
  }
}
