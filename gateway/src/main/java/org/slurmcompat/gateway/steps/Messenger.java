package org.slurmcompat.gateway.steps;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.FrameReader;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.request.Core;
import org.slurmcompat.gateway.site.Site;

/** Sends one message to a process of the caller, signed as the caller and for the caller alone. */
record Messenger(Core core) {
  /** Completes with the return code, or with nothing if the process hung up or kept silent. */
  CompletableFuture<Optional<Message>> send(
      Command command, InetSocketAddress address, Message message) throws AuthFailure {
    return open(command, address, message)
        .thenApply(
            delivered -> {
              Channels.close(delivered.channel());
              return delivered.answer();
            });
  }

  /** A connection that is still open, and what was answered on it. */
  record Delivered(Channel channel, Optional<Message> answer) {}

  CompletableFuture<Delivered> open(Command command, InetSocketAddress address, Message message)
      throws AuthFailure {
    Site site = core.site().get();
    Authenticator authenticator = site.authenticator();
    Outgoing outgoing =
        Frames.encode(
            message,
            command.release(),
            (header, body) -> authenticator.signer().callback(command.caller(), header, body));
    return core.transport()
        .connect(address, site.messageTimeout(), Splice::pause)
        .thenCompose(
            channel -> {
              CompletableFuture<Frame> reply =
                  FrameReader.read(channel, site.messageTimeout(), new ReturnCodeOnly());
              channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, false);
              channel.config().setAutoRead(true);
              return outgoing
                  .send(channel, site.messageTimeout())
                  .thenCompose(sent -> reply)
                  .thenApply(
                      Futures.checked(
                          frame -> {
                            authenticator
                                .verifyReply(command.caller(), frame.head())
                                .finish(frame.body());
                            return Frames.decode(frame, Set.of(Frames.RETURN_CODE));
                          }))
                  .handle((answer, none) -> new Delivered(channel, Optional.ofNullable(answer)));
            });
  }

  private static final class ReturnCodeOnly implements FrameReader.Gate {
    @Override
    public CompletableFuture<?> admit(FrameHead head) {
      if (head.header().bodyLength() != Integer.BYTES) {
        throw new MalformedMessage("the answer to a callback is not a return code");
      }
      return CompletableFuture.completedFuture(null);
    }

    @Override
    public void arrived(ByteBuffer part) {}
  }
}
