package org.slurmcompat.gateway.pipeline;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.matrix.Release;

/** What is particular to one route: how it verifies, and where its messages go. */
public interface Door extends Admission.Check {
  Route route();

  /**
   * The reply, or nothing if the door has dealt with the connection itself. It runs on the
   * connection's thread, so it must not block. What it throws is told to the sender and logged.
   */
  CompletableFuture<Optional<Outgoing>> serve(Request request) throws Exception;

  /** The release of the command that the message concerns. */
  default Release commandRelease(Header header) {
    return header.release();
  }

  /** The release of the far end, where that is not the site's own controller. */
  default @Nullable Release farRelease() {
    return null;
  }

  /** Whether a failure is in the ordinary course of things, so that nobody need hear of it. */
  default boolean expects(Throwable cause) {
    return false;
  }

  /** The reply that makes the sender try again later, where that is better than a refusal. */
  default Optional<Message> putOff(Throwable cause, Header header) {
    return Optional.empty();
  }

  /** What tells the sender of a failure, if it takes any answer. */
  default CompletableFuture<Optional<Message>> refusal(
      Throwable cause, Header header, @Nullable Request request) {
    return CompletableFuture.completedFuture(Optional.empty());
  }
}
