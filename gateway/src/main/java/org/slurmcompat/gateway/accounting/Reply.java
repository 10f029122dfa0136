package org.slurmcompat.gateway.accounting;

import java.nio.ByteBuffer;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.matrix.Release;

/** A message for the client, in its release. */
record Reply(int type, ByteBuffer body) {
  static Reply of(Message message, Release client) {
    return new Reply(
        Layouts.shipped().messageNumber(message.type(), client),
        ByteBuffer.wrap(message.encode(client)));
  }

  Message decode(Release client) {
    byte[] bytes = new byte[body.remaining()];
    body.duplicate().get(bytes);
    return Message.decode(Layouts.shipped().messageName(type, client), client, bytes);
  }
}
