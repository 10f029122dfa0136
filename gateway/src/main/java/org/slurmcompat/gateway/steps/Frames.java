package org.slurmcompat.gateway.steps;

import java.nio.ByteBuffer;
import java.util.Set;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.matrix.Release;

/** Between frames and the messages in them. */
final class Frames {
  static final String RETURN_CODE = "RESPONSE_SLURM_RC";

  /** One of the signer's ways to sign. */
  interface Signing {
    FrameHead sign(Header header, ByteBuffer body) throws AuthFailure;
  }

  private Frames() {}

  static String typeOf(Header header) {
    return Layouts.shipped().messageName(header.type(), header.release());
  }

  /** Refuses a frame of any other type. */
  static Message decode(Frame frame, Set<String> expected) {
    String type = typeOf(frame.header());
    if (!expected.contains(type)) {
      throw new Refusal("the gateway does not pass on %s here".formatted(type));
    }
    return Message.decode(type, frame.header().release(), frame.body());
  }

  static Outgoing encode(Message message, Release release, Signing signing) throws AuthFailure {
    ByteBuffer body = ByteBuffer.wrap(message.encode(release));
    int type = Layouts.shipped().messageNumber(message.type(), release);
    return new Outgoing(signing.sign(Header.of(release, type, body.remaining()), body), body);
  }

  static Message returnCode(long code) {
    return new Message(RETURN_CODE, new Struct().set("return_code", code));
  }
}
