package org.slurmcompat.gateway.forward;

import java.util.concurrent.CompletableFuture;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.pipeline.Request;

/** Serves a request that is for the controller. */
public interface Service {
  /** One attempt, on the controller that is now in charge. It must not block. */
  CompletableFuture<Outgoing> serve(Request request, Target target) throws Exception;
}
