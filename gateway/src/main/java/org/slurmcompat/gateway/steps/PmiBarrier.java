package org.slurmcompat.gateway.steps;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.auth.ReplyCheck;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.matrix.Release;

/**
 * The barrier of PMI-1. Each task tells srun a port, and when all have, srun sends the keys there.
 * The gateway gives srun one port of its own for all tasks, and passes the keys on to each.
 */
final class PmiBarrier {
  static final String REQUEST = "PMI_KVS_GET_REQ";

  private static final String KEYS = "PMI_KVS_GET_RESP";

  private record Task(InetSocketAddress address, Release release) {}

  private final Parts parts;
  private final Command srun;
  private final int srunPort;
  private final Map<Long, Task> waiting = new HashMap<>();
  private int released;

  PmiBarrier(Parts parts, Command srun, int srunPort) {
    this.parts = parts;
    this.srun = srun;
    this.srunPort = srunPort;
  }

  /** Notes where the task waits, and puts the gateway in its place. This blocks. */
  void enter(Struct request, Release release) {
    InetAddress node = parts.nodes().hostNamed(String.valueOf(request.text("hostname")));
    Task task = new Task(new InetSocketAddress(node, (int) request.number("port")), release);
    synchronized (this) {
      if (waiting.size() >= StandIns.CONNECTIONS_PER_USER) {
        throw new Refusal("PMI-1 is relayed for %d tasks at most".formatted(waiting.size()));
      }
      waiting.put(request.number("task_id"), task);
    }
    int port = parts.standIns().open(srun, srunPort, "barrier", unused -> this::serve);
    request.set("hostname", "127.0.0.1").set("port", port);
  }

  private void serve(Channel channel) {
    Authenticator authenticator = parts.core().site().get().authenticator();
    AtomicReference<@Nullable ReplyCheck> check = new AtomicReference<>();
    CompletableFuture<Void> served =
        parts
            .inbound()
            .serve(
                channel,
                head -> {
                  check.set(authenticator.verifyCallback(srun.caller(), head));
                  return srun.caller().uid();
                },
                arrival ->
                    parts.offLoop(
                        () -> {
                          requireNonNull(check.get()).finish(arrival.frame().body());
                          release(Frames.decode(arrival.frame(), Set.of(KEYS)));
                          return Frames.encode(
                                  Frames.returnCode(0),
                                  srun.release(),
                                  (header, body) ->
                                      authenticator.signer().reply(srun.caller(), header, body))
                              .send(channel, parts.core().limits().idle());
                        }));
    Futures.whenDone(served, unused -> Channels.close(channel));
  }

  /** Waits for srun's last copy, lest a late one be taken for the keys of the next barrier. */
  private void release(Message keys) throws AuthFailure {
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
    for (Task task : tasks) {
      Message translated = srun.cross(keys, Direction.reply(srun.release(), task.release));
      // A task that cannot be reached has ended, which srun learns from its node.
      var unused =
          new Messenger(parts.core())
              .send(
                  new Command(srun.caller(), task.release, srun.site()), task.address, translated);
    }
  }
}
