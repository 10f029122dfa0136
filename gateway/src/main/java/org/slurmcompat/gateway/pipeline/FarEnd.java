package org.slurmcompat.gateway.pipeline;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** A daemon or a command as the gateway reaches it for one party. It signs and sends. */
public interface FarEnd {
  /** The release in which to speak to it. */
  Release release();

  /** Sends a body in that release, once. */
  CompletableFuture<Answer> send(Body body) throws AuthFailure;

  /** The far end to which this one's answer sends the request on, having done nothing itself. */
  default CompletableFuture<FarEnd> onward(Struct detour) {
    throw new Refusal("the request was sent on to a place to which the gateway does not follow");
  }

  /** What to report when it has answered, and the answer cannot be given to the party. */
  default RuntimeException unusable(Throwable cause) {
    return new CompletionException(cause);
  }
}
