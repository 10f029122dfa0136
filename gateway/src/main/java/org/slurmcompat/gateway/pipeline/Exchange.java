package org.slurmcompat.gateway.pipeline;

import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.ReplyCheck;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.FrameReader;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Transport;

/**
 * The stage that sends: one signed message and its verified reply, on a connection of their own.
 */
public final class Exchange implements FrameReader.Gate {
  private static final int HASH_STRIDE_BYTES = 256 * 1024;

  private final Transport transport;
  private final Party party;
  private final Budget.Account memory;
  private @Nullable ReplyCheck check;
  private Executor worker = Runnable::run;
  private CompletableFuture<?> hashed = CompletableFuture.completedFuture(null);
  private int hashedBytes;

  public Exchange(Transport transport, Party party, Budget.Account memory) {
    this.transport = transport;
    this.party = party;
    this.memory = memory;
  }

  /** Call it once. After any failure but {@code UNREACHABLE}, the request may have had effect. */
  public CompletableFuture<Answer> run(
      InetSocketAddress daemon, Outgoing request, Duration patience) {
    return transport
        .connect(daemon)
        .thenCompose(
            channel ->
                over(channel, request, patience)
                    .whenComplete((answer, thrown) -> Channels.close(channel)));
  }

  /** The same on a new connection, which is left open. */
  public CompletableFuture<Answer> over(Channel channel, Outgoing request, Duration patience) {
    CompletableFuture<Frame> reply = FrameReader.read(channel, patience, this);
    channel.config().setAutoRead(true);
    return request.send(channel, patience).thenCompose(sent -> reply).thenApply(this::answer);
  }

  @Override
  public CompletableFuture<?> admit(FrameHead head) throws AuthFailure {
    check = party.verifyReply(head);
    worker = transport.forBytes(head.header().bodyLength());
    return memory.reserveToTranslate(head.header().bodyLength());
  }

  /** Memory for that length has been granted. */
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
    return new Answer(frame.header(), frame.body(), hash, verified, worker);
  }
}
