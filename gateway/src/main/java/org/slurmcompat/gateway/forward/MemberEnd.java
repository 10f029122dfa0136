package org.slurmcompat.gateway.forward;

import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.FarEnd;
import org.slurmcompat.matrix.Release;

/** The controller of another member of the federation, to which a request was sent on. */
record MemberEnd(FarEnd controller) implements FarEnd {
  @Override
  public Release release() {
    return controller.release();
  }

  @Override
  public CompletableFuture<Answer> send(Body body) throws AuthFailure {
    return controller.send(body).exceptionallyCompose(MemberEnd::failed);
  }

  @Override
  public RuntimeException unusable(Throwable cause) {
    return controller.unusable(cause);
  }

  /** The first controller has answered, so nobody must wait for that one to come back. */
  static <T> CompletableFuture<T> failed(Throwable thrown) {
    Throwable cause = Futures.cause(thrown);
    return CompletableFuture.failedFuture(
        Outage.isSignOfOne(cause)
            ? new Failure(
                Failure.Kind.REJECTED, "another member has the job, and " + cause.getMessage())
            : cause);
  }
}
