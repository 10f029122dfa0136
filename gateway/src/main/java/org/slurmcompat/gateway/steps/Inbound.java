package org.slurmcompat.gateway.steps;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Connections;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.FrameReader;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.request.Core;

/** Reads the one message of a connection that was accepted, within a user's limits. */
final class Inbound {
  /** These messages are decoded and encoded on both sides of their translation. */
  private static final int COPIES = 6;

  /** Verifies the head, and gives the uid to charge. */
  interface Check {
    long begin(FrameHead head) throws AuthFailure;
  }

  private final Core core;

  /** Apart from the clients' count: a step holds a connection for each of its nodes. */
  private final Connections connections;

  Inbound(Core core) {
    this.core = core;
    Limits limits = core.limits();
    connections =
        new Connections(
            new Limits(
                4 * StandIns.CONNECTIONS_PER_USER,
                limits.requestBytes(),
                limits.bufferedBytes(),
                0,
                limits.idle()));
  }

  Connections connections() {
    return connections;
  }

  /** The frame, and the memory that is charged while it is served. */
  record Arrival(Frame frame, Budget.Account memory) {}

  /** Serves the frame, and then gives its memory back. Its body has yet to be verified. */
  <T> CompletableFuture<T> serve(
      Channel channel, Check check, Futures.Step<Arrival, CompletableFuture<T>> service) {
    connections.accept(channel);
    AtomicReference<Budget.@Nullable Account> memory = new AtomicReference<>();
    FrameReader.Gate gate =
        new FrameReader.Gate() {
          @Override
          public CompletableFuture<?> admit(FrameHead head) throws AuthFailure {
            long uid = check.begin(head);
            connections.identify(channel, uid);
            long length = head.header().bodyLength();
            if (length > core.limits().requestBytes()) {
              throw new Failure(
                  Failure.Kind.TOO_LARGE,
                  "a message of %d bytes is above the gateway's --max-request".formatted(length));
            }
            Budget.Account account = core.budget().open(uid);
            memory.set(account);
            return account.reserve(COPIES * length);
          }

          @Override
          public void arrived(ByteBuffer part) {}
        };
    return FrameReader.read(channel, core.limits().idle(), gate)
        .thenCompose(
            Futures.checked(
                frame -> service.apply(new Arrival(frame, requireNonNull(memory.get())))))
        .whenComplete(
            (result, thrown) -> Optional.ofNullable(memory.get()).ifPresent(Budget.Account::close));
  }
}
