package org.slurmcompat.gateway.request;

import java.util.concurrent.CompletableFuture;
import org.slurmcompat.gateway.net.Outgoing;

/** Serves some kinds of request. The first service that takes a request gets it. */
public interface Service {
  boolean takes(Request request);

  /**
   * The reply. It runs on the connection's thread, so it must not block. A {@link Refusal} or a
   * {@link Failure}, thrown or in the future, is told to the user and logged.
   */
  CompletableFuture<Outgoing> serve(Request request) throws Exception;
}
