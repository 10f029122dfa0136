package org.slurmcompat.gateway.forward;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.pipeline.Door;
import org.slurmcompat.gateway.pipeline.Proof;
import org.slurmcompat.gateway.pipeline.Rejection;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/**
 * One connection for another cluster's controller. Which cluster that is may take a question to
 * slurmdbd, so it is looked up only for a sender who has presented a credential.
 */
public final class OtherClusterDoor implements Door {
  private final Supplier<CompletableFuture<ControllerDoor>> lookUp;
  private volatile @Nullable Release farRelease;

  public OtherClusterDoor(Supplier<CompletableFuture<ControllerDoor>> lookUp) {
    this.lookUp = lookUp;
  }

  @Override
  public Route route() {
    return Route.CONTROLLER;
  }

  @Override
  public Proof begin(Site site, FrameHead head) throws AuthFailure {
    return Proof.ofRequest(
        site,
        head,
        (at, token) -> lookUp.get().thenCompose(door -> door.tokens().vouch(at, token)));
  }

  @Override
  public CompletableFuture<Optional<Outgoing>> serve(Request request) {
    return lookUp
        .get()
        .thenCompose(
            door ->
                Futures.attempt(() -> door.serve(request))
                    .whenComplete((reply, thrown) -> farRelease = door.farRelease()));
  }

  @Override
  public @Nullable Release farRelease() {
    return farRelease;
  }

  @Override
  public CompletableFuture<Optional<Message>> refusal(
      Throwable cause, Header header, @Nullable Request request) {
    return CompletableFuture.completedFuture(
        Optional.of(Rejection.of(cause).message(header.release(), route())));
  }
}
