package org.slurmcompat.gateway.request;

import io.netty.channel.Channel;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.Caller;
import org.slurmcompat.codecs.auth.Signer;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/**
 * A client's request, whose credential has been verified.
 *
 * @param type the name of its message type
 * @param caller null under auth/jwt, whose tokens only the controller can verify
 * @param memory closed when the reply has been sent
 */
public record Request(
    Frame frame,
    String type,
    @Nullable Caller caller,
    Site site,
    Channel client,
    Budget.Account memory) {

  public Release release() {
    return frame.header().release();
  }

  /** Empty for a message that no client command sends. */
  public Optional<MessageLayout> layout() {
    return Layouts.shipped()
        .message(type, release())
        .filter(layout -> layout.isRequest() && !layout.isAccounting());
  }

  public Message decode() {
    return Message.decode(type, release(), frame.body());
  }

  /** A message for a daemon, signed as the caller. */
  public Outgoing onBehalf(String messageType, Release release, ByteBuffer body)
      throws AuthFailure {
    Header header = header(messageType, release, body);
    return new Outgoing(
        caller == null
            ? new FrameHead(header, frame.auth())
            : site.authenticator().signer().request(caller, header, body),
        body);
  }

  /** The reply to this request, with a body in the client's release. */
  public Outgoing reply(String messageType, ByteBuffer body) throws AuthFailure {
    Header header = header(messageType, release(), body);
    return new Outgoing(
        caller == null
            ? Signer.unsignedReply(frame.head(), header).orElseThrow()
            : site.authenticator().signer().reply(caller, header, body),
        body);
  }

  public Outgoing reply(Message message) throws AuthFailure {
    return reply(message.type(), ByteBuffer.wrap(message.encode(release())));
  }

  private static Header header(String messageType, Release release, ByteBuffer body) {
    return Header.of(
        release, Layouts.shipped().messageNumber(messageType, release), body.remaining());
  }
}
