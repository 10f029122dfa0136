package org.slurmcompat.codecs.auth;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.Header;

/**
 * The second step for a reply or a callback. Unlike {@link Verification} it yields no {@link
 * Caller}, so that nothing can be signed as the daemon that sent it.
 */
public final class ReplyCheck {
  final Caller receiver;
  final Header header;

  /** Null for an unsigned reply, which any body fits. */
  final @Nullable Verification signed;

  ReplyCheck(Caller receiver, Header header, @Nullable Verification signed) {
    this.receiver = receiver;
    this.header = header;
    this.signed = signed;
  }

  public boolean isSignedBy(long uid) {
    return signed != null && signed.uid() == uid;
  }

  /** Takes the body's next bytes, and leaves the buffer's position where it was. */
  public void update(ByteBuffer part) {
    if (signed != null) {
      signed.update(part);
    }
  }

  /** Call it once, when the whole body has been given. */
  public void finish() throws AuthFailure {
    if (signed != null) {
      signed.finish();
    }
  }

  /** For a body that is at hand in one piece. */
  public void finish(byte[] body) throws AuthFailure {
    update(ByteBuffer.wrap(body));
    finish();
  }
}
