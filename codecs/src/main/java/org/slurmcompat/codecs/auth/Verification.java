package org.slurmcompat.codecs.auth;

import java.nio.ByteBuffer;
import org.slurmcompat.codecs.frame.Header;

/** The second step: the credential is good, and the body has yet to prove that it belongs to it. */
public final class Verification {
  private final Caller sender;
  private final byte[] payload;
  private final BodyHash hash;

  Verification(Caller sender, byte[] payload, Header header) {
    this.sender = sender;
    this.payload = payload;
    this.hash = new BodyHash(sender.payloadKind(), header);
  }

  /** Whose credential it is: for logs, and for limits on what a user may make the daemon hold. */
  public long uid() {
    return sender.uid();
  }

  /** Takes the body's next bytes, and leaves the buffer's position where it was. */
  public void update(ByteBuffer part) {
    hash.update(part);
  }

  byte[] payload() {
    return payload;
  }

  /** Call it once, when the whole body has been given. */
  public Caller finish() throws AuthFailure {
    if (!hash.matches(payload)) {
      throw new AuthFailure(
          AuthFailure.Reason.PAYLOAD_MISMATCH,
          "the credential of uid %d was made for another message".formatted(uid()));
    }
    return sender;
  }

  /** For a body that is at hand in one piece. */
  public Caller finish(byte[] body) throws AuthFailure {
    update(ByteBuffer.wrap(body));
    return finish();
  }
}
