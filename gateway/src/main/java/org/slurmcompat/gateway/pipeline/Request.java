package org.slurmcompat.gateway.pipeline;

import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/**
 * A message that has been admitted.
 *
 * @param party its sender or, for a callback, its receiver
 * @param memory given back when the reply has been sent
 */
public record Request(
    Frame frame, Body body, Party party, Signature onReply, Channel client, Budget.Account memory) {
  public String type() {
    return body.type();
  }

  public Release release() {
    return body.release();
  }

  public Site site() {
    return party.site();
  }

  /** Empty for a message that no client command sends. */
  public Optional<MessageLayout> layout() {
    return Layouts.shipped().message(type(), release()).filter(MessageLayout::isRequest);
  }

  public MessageLayout.Purpose purpose() {
    return layout().map(MessageLayout::purpose).orElse(MessageLayout.Purpose.PLAIN);
  }

  /** False too for a message of which nothing is known. */
  public boolean onlyReads() {
    return layout().filter(layout -> layout.kind() == MessageLayout.Kind.READS).isPresent();
  }

  /** Whether it came to a loopback address, and so from this host. */
  public boolean isLocal() {
    return ((InetSocketAddress) client.localAddress()).getAddress().isLoopbackAddress();
  }

  public Message decode() {
    return body.decode(party.credentialForm());
  }

  public Outgoing reply(Message message) throws AuthFailure {
    return onReply.sign(Body.forCommand(message, release(), party.credentialForm()));
  }
}
