package org.slurmcompat.gateway.pipeline;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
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
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.site.Site;

/** The first stage: verifies a message's sender, and holds it to the limits of size and memory. */
public final class Admission implements FrameReader.Gate, AutoCloseable {
  /** How a route verifies what arrives on it. */
  public interface Check {
    Proof begin(Site site, FrameHead head) throws AuthFailure;
  }

  private final Core core;
  private final Connections connections;
  private final Channel channel;
  private final Check check;
  private @Nullable FrameHead head;
  private @Nullable Proof proof;
  private Proof.@Nullable Proven proven;
  private volatile Budget.@Nullable Account memory;
  private int missingBytes;

  public Admission(Core core, Connections connections, Channel channel, Check check) {
    this.core = core;
    this.connections = connections;
    this.channel = channel;
    this.check = check;
  }

  /** Charges a body to an account, or fails if it is above the limit. */
  public static CompletableFuture<Void> charge(
      Limits limits, Budget.Account account, long bodyBytes) {
    if (bodyBytes > limits.requestBytes()) {
      throw new Failure(
          Failure.Kind.TOO_LARGE,
          "a request of %d bytes is above the gateway's --max-request of %d MiB"
              .formatted(bodyBytes, limits.requestBytes() / Limits.MIB));
    }
    return account.reserveToTranslate(bodyBytes);
  }

  /** Reads the connection's first frame. */
  CompletableFuture<Request> read() {
    return FrameReader.read(channel, core.limits().idle(), this)
        .thenApply(Futures.checked(this::finish));
  }

  /** For a frame that another framing has read whole. */
  public CompletableFuture<Request> of(Frame frame) throws AuthFailure {
    CompletableFuture<?> admitted = admit(frame.head());
    arrived(ByteBuffer.wrap(frame.body()));
    return admitted.thenApply(Futures.checked(unused -> finish(frame)));
  }

  @Override
  public CompletableFuture<?> admit(FrameHead given) throws AuthFailure {
    head = given;
    missingBytes = given.header().bodyLength();
    Proof begun = check.begin(core.site().get(), given);
    proof = begun;
    Budget.Account account = core.budget().open(begun.uid());
    memory = account;
    return begun
        .believed()
        .thenCompose(
            believed -> {
              connections.identify(channel, begun.uid());
              return charge(core.limits(), account, given.header().bodyLength());
            });
  }

  @Override
  public void arrived(ByteBuffer part) {
    missingBytes -= part.remaining();
    requireNonNull(proof).body().accept(part);
  }

  /** A stranger gets no such patience. */
  @Override
  public boolean awaitsEndOfRefused() {
    return proof != null
        && (proof.uid() != Proof.TOKEN_HOLDERS || !proof.believed().isCompletedExceptionally());
  }

  private Request finish(Frame frame) throws AuthFailure {
    Proof.Ending ending = requireNonNull(proof).ending();
    // A body can be judged only once.
    missingBytes = -1;
    proven = ending.finish();
    return new Request(
        frame,
        Body.of(frame.header(), frame.body()),
        proven.party(),
        proven.onReply(),
        channel,
        requireNonNull(memory));
  }

  public Optional<FrameHead> head() {
    return Optional.ofNullable(head);
  }

  /** Null unless a credential proved it. */
  public @Nullable Long uid() {
    return proof == null || proof.uid() == Proof.TOKEN_HOLDERS ? null : proof.uid();
  }

  /**
   * A reply for the sender, admitted or not. Empty if nothing can be signed that they would read.
   */
  Optional<Outgoing> tell(Body refusal) {
    try {
      if (proof != null && proof.uid() != Proof.TOKEN_HOLDERS && missingBytes == 0) {
        missingBytes = -1;
        proven = proof.ending().finish();
      }
      if (proven != null) {
        return Optional.of(proven.onReply().sign(refusal));
      }
    } catch (AuthFailure notTheirs) {
      proven = null;
    }
    return head().flatMap(asked -> Party.toStranger(asked, refusal));
  }

  /** Gives the message's memory back. */
  @Override
  public void close() {
    Budget.Account held = memory;
    if (held != null) {
      held.close();
    }
  }
}
