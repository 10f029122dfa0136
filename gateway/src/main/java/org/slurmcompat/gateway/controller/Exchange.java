package org.slurmcompat.gateway.controller;

import static java.util.Objects.requireNonNull;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.Caller;
import org.slurmcompat.codecs.auth.ReplyCheck;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.FrameReader;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.site.Site;

/** One request to a daemon and its reply, on a connection of their own. */
public final class Exchange implements FrameReader.Gate {
  /** Slurm's default TCPTimeout. */
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);

  private static final int HASH_STRIDE_BYTES = 256 * 1024;

  private final Transport transport;
  private final Site site;
  private final @Nullable Caller caller;
  private final Budget.Account memory;
  private @Nullable ReplyCheck check;
  private Executor worker = Runnable::run;
  private CompletableFuture<?> hashed = CompletableFuture.completedFuture(null);
  private int hashedBytes;
  private @Nullable CompletableFuture<Frame> reply;

  /** The caller is null for a request under auth/jwt. */
  public Exchange(Transport transport, Site site, @Nullable Caller caller, Budget.Account memory) {
    this.transport = transport;
    this.site = site;
    this.caller = caller;
    this.memory = memory;
  }

  /** Call it once. After any failure but {@code UNREACHABLE}, the request may have had effect. */
  public CompletableFuture<Answer> run(
      InetSocketAddress daemon, Outgoing request, Duration patience) {
    return transport
        .connect(
            daemon, CONNECT_TIMEOUT, channel -> reply = FrameReader.read(channel, patience, this))
        .thenCompose(
            channel ->
                request
                    .send(channel, patience)
                    .thenCompose(sent -> requireNonNull(reply))
                    .whenComplete((frame, thrown) -> Channels.close(channel)))
        .thenApply(this::answer);
  }

  @Override
  public CompletableFuture<?> admit(FrameHead head) throws AuthFailure {
    if (caller != null) {
      check = site.authenticator().verifyReply(caller, head);
    }
    worker = transport.forBytes(head.header().bodyLength());
    return memory.reserveToTranslate(head.header().bodyLength());
  }

  /** The length is a configured daemon's, and memory for it has been granted. */
  @Override
  public boolean trustsLength() {
    return true;
  }

  @Override
  public void arrived(ByteBuffer part) {
    if (part.limit() - hashedBytes >= HASH_STRIDE_BYTES) {
      hashUpTo(part);
    }
  }

  /** Hashes from where the last stride ended to the limit of this view of the body. */
  private void hashUpTo(ByteBuffer body) {
    ReplyCheck hash = check;
    if (hash != null) {
      ByteBuffer stride = body.duplicate().position(hashedBytes);
      hashed = hashed.thenRunAsync(() -> hash.update(stride), worker);
      hashedBytes = body.limit();
    }
  }

  private Answer answer(Frame frame) {
    hashUpTo(ByteBuffer.wrap(frame.body()));
    ReplyCheck hash = check;
    CompletableFuture<?> verified =
        hashed.thenApply(
            Futures.checked(
                unused -> {
                  if (hash != null) {
                    hash.finish();
                  }
                  return true;
                }));
    return new Answer(frame, hash, verified, worker);
  }
}
