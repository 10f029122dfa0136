package org.slurmcompat.gateway.pipeline;

import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.gateway.net.Outgoing;

/** One way to sign for a {@link Party}. */
public interface Signature {
  FrameHead on(Header header, ByteBuffer body) throws AuthFailure;

  default Outgoing sign(Body body) throws AuthFailure {
    return new Outgoing(on(body.header(), body.bytes()), body.bytes());
  }

  /** The same, on a header that is changed first. */
  default Signature under(UnaryOperator<Header> change) {
    return (header, body) -> on(change.apply(header), body);
  }
}
