package org.slurmcompat.gateway.net;

import io.netty.channel.Channel;
import java.nio.ByteBuffer;

/** One of the protocols that share the gateway's port. */
public interface Protocol {
  /** A frame's length, and its protocol version or what stands in that place. */
  int OPENING_BYTES = 6;

  /** Whether a connection that starts with these bytes speaks this protocol. */
  boolean opensWith(ByteBuffer opening);

  /** Adds its handlers to the connection. They then get every byte, from the first. */
  void serve(Channel channel);
}
