package org.slurmcompat.gateway.request;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.Caller;
import org.slurmcompat.codecs.auth.Signer;
import org.slurmcompat.codecs.auth.Verification;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.FrameReader;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.observe.RefusalLog;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/** One client's connection: verifies its request, has a service answer it, and sends the reply. */
public final class ClientConnection implements FrameReader.Gate {
  /**
   * Requests under auth/jwt share the limits of one user, since nothing here proves whose they are.
   */
  public static final long TOKEN_USERS = -1;

  private final Core core;
  private final Channel channel;
  private final List<Service> services;
  private final Site site;
  private final long began = System.nanoTime();
  private @Nullable FrameHead head;
  private @Nullable Verification verification;
  private Budget.@Nullable Account memory;
  private @Nullable Request request;

  public ClientConnection(Core core, Channel channel, List<Service> services) {
    this.core = core;
    this.channel = channel;
    this.services = services;
    this.site = core.site().get();
  }

  public void start() {
    CompletableFuture<Void> done =
        FrameReader.read(channel, core.limits().idle(), this)
            .thenCompose(Futures.checked(this::serve))
            .handle((reply, thrown) -> thrown == null ? Optional.of(reply) : refuse(thrown))
            .thenCompose(this::send);
    Futures.whenDone(done, unused -> end());
  }

  @Override
  public CompletableFuture<?> admit(FrameHead given) throws AuthFailure {
    head = given;
    Header header = given.header();
    if (!(given.auth() instanceof AuthBlock.Jwt && site.acceptsTokens())) {
      verification = site.authenticator().verifyRequest(given);
    }
    long uid = verification == null ? TOKEN_USERS : verification.uid();
    core.connections().identify(channel, uid);
    if (header.bodyLength() > core.limits().requestBytes()) {
      throw new Failure(
          Failure.Kind.TOO_LARGE,
          "a request of %d bytes is above the gateway's --max-request of %d MiB"
              .formatted(header.bodyLength(), core.limits().requestBytes() / Limits.MIB));
    }
    memory = core.budget().open(uid);
    return memory.reserveToTranslate(header.bodyLength());
  }

  @Override
  public void arrived(ByteBuffer part) {
    if (verification != null) {
      verification.update(part);
    }
  }

  private CompletableFuture<Outgoing> serve(Frame frame) throws Exception {
    Caller caller = verification == null ? null : verification.finish();
    Request verified =
        new Request(frame, typeOf(frame.header()), caller, site, channel, requireNonNull(memory));
    request = verified;
    // No credential covers these fields, and no command sets them for a controller.
    if (frame.header().forward() != null || frame.header().returnCount() > 0) {
      throw new Refusal("a request for the controller cannot be forwarded to nodes");
    }
    for (Service service : services) {
      if (service.takes(verified)) {
        return service.serve(verified);
      }
    }
    throw new Refusal("the gateway does not serve " + verified.type());
  }

  private Optional<Outgoing> refuse(Throwable thrown) {
    Rejection rejection = Rejection.of(thrown);
    core.refusals()
        .add(
            new RefusalLog.Entry(
                verification == null ? null : verification.uid(),
                head == null ? null : head.header().release(),
                core.controllers().lastKnown().map(Target::release).orElse(null),
                head == null ? null : typeOf(head.header()),
                rejection.text(),
                rejection.summary()));
    return head == null ? Optional.empty() : tell(head, rejection.message(head.header().release()));
  }

  /** Without a caller we sign nothing, so a client that needs a signature just sees the end. */
  private Optional<Outgoing> tell(FrameHead asked, Message message) {
    if (request != null) {
      return Optional.of(Futures.checked((Request known) -> known.reply(message)).apply(request));
    }
    Release release = asked.header().release();
    ByteBuffer body = ByteBuffer.wrap(message.encode(release));
    Header header =
        Header.of(
            release, Layouts.shipped().messageNumber(message.type(), release), body.remaining());
    return Signer.unsignedReply(asked, header).map(unsigned -> new Outgoing(unsigned, body));
  }

  private CompletableFuture<Void> send(Optional<Outgoing> reply) {
    return reply
        .map(message -> message.send(channel, core.limits().idle()))
        .orElseGet(() -> CompletableFuture.completedFuture(null));
  }

  private void end() {
    if (memory != null) {
      memory.close();
    }
    if (head != null) {
      core.usage().request(head.header().release(), System.nanoTime() - began);
    }
    Channels.close(channel);
  }

  private static String typeOf(Header header) {
    return Layouts.shipped().messageName(header.type(), header.release());
  }
}
