package org.slurmcompat.gateway.pipeline;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.Release;

/** The controller or a node, which takes one request on each connection. */
public record DaemonEnd(
    Transport transport,
    Party party,
    Signature signature,
    InetSocketAddress address,
    Release release,
    Duration patience,
    Budget.Account memory)
    implements FarEnd {
  @Override
  public CompletableFuture<Answer> send(Body body) throws AuthFailure {
    return new Exchange(transport, party, memory).run(address, signature.sign(body), patience);
  }
}
