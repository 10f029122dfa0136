package org.slurmcompat.gateway.forward;

import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.gateway.pipeline.FarEnd;
import org.slurmcompat.gateway.pipeline.Request;

/** The places to which a controller may send a request on. */
public interface Detours {
  /** A node of the controller's cluster, which manages a job's steps. */
  CompletableFuture<InetSocketAddress> stepManager(String node);

  /** The controller of another member of its federation, which will send it no further. */
  CompletableFuture<FarEnd> member(String cluster, Request request);
}
