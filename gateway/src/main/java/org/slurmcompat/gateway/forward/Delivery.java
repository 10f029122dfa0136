package org.slurmcompat.gateway.forward;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slurmcompat.codecs.frame.HttpReply;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.gateway.controller.Answer;
import org.slurmcompat.gateway.controller.Exchange;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.request.Core;
import org.slurmcompat.gateway.request.Rejection;
import org.slurmcompat.gateway.request.Request;

/** Gets a request to the controller in charge. One that changes something is sent at most once. */
public final class Delivery {
  private static final Duration RETRY_PAUSE = Duration.ofMillis(300);

  /** A client's own timeout comes first; this one frees what a hung controller would hold. */
  private static final int PATIENCE_IN_MESSAGE_TIMEOUTS = 6;

  private final Core core;

  public Delivery(Core core) {
    this.core = core;
  }

  /**
   * Runs an attempt on the controller in charge, and again for as long as it fails harmlessly.
   * Commands ride out a restart by connecting again, so we do, for half of their timeout.
   */
  public <T> CompletableFuture<T> toActive(
      Request request, Futures.Step<Target, CompletableFuture<T>> attempt) {
    // A ping asks how things are now.
    Duration patience =
        request.type().equals("REQUEST_PING")
            ? Duration.ZERO
            : request.site().messageTimeout().dividedBy(2);
    return attemptUntil(System.nanoTime() + patience.toNanos(), request, attempt, true);
  }

  private <T> CompletableFuture<T> attemptUntil(
      long deadline,
      Request request,
      Futures.Step<Target, CompletableFuture<T>> attempt,
      boolean first) {
    return core.controllers()
        .active()
        .thenCompose(Futures.checked(attempt))
        .exceptionallyCompose(
            thrown -> {
              if (!mayRepeat(request, thrown)
                  || !request.client().isActive()
                  || (!first && System.nanoTime() - deadline > 0)) {
                return CompletableFuture.failedFuture(thrown);
              }
              CompletableFuture<Boolean> paused =
                  new CompletableFuture<Boolean>()
                      .completeOnTimeout(
                          true, first ? 0 : RETRY_PAUSE.toMillis(), TimeUnit.MILLISECONDS);
              return paused.thenComposeAsync(
                  unused -> attemptUntil(deadline, request, attempt, false),
                  request.client().eventLoop());
            });
  }

  private static boolean mayRepeat(Request request, Throwable thrown) {
    return Failure.is(thrown, Failure.Kind.UNREACHABLE)
        || Failure.is(thrown, Failure.Kind.STANDBY)
        || (Failure.is(thrown, Failure.Kind.CLOSED) && onlyReads(request));
  }

  static boolean onlyReads(Request request) {
    return request.layout().filter(layout -> layout.kind() == MessageLayout.Kind.READS).isPresent();
  }

  /** Sends one message, once. A backup's word that it is not in charge is a failure. */
  public CompletableFuture<Answer> send(Request request, Target target, Outgoing message) {
    if (!onlyReads(request) && !request.client().isActive()) {
      throw new Failure(Failure.Kind.CLOSED, "the client left before its request was sent");
    }
    Duration patience = request.site().messageTimeout().multipliedBy(PATIENCE_IN_MESSAGE_TIMEOUTS);
    return new Exchange(core.transport(), request.site(), request.caller(), request.memory())
        .run(target.address(), message, patience)
        .exceptionallyCompose(thrown -> failed(request, target, Futures.cause(thrown)))
        .thenCompose(answer -> answered(answer, target));
  }

  private CompletableFuture<Answer> answered(Answer answer, Target target) {
    if (answer.saysStandby()) {
      core.controllers().doubt(target);
      throw new Failure(Failure.Kind.STANDBY, "the controller %s is in standby".formatted(target));
    }
    CompletableFuture<Answer> outcome = CompletableFuture.completedFuture(answer);
    return answer.isReturnCode("SLURM_PROTOCOL_AUTHENTICATION_ERROR")
        ? unlessUpgraded(target, outcome)
        : outcome;
  }

  private CompletableFuture<Answer> failed(Request request, Target target, Throwable cause) {
    core.controllers().doubt(target);
    CompletableFuture<Answer> outcome =
        CompletableFuture.failedFuture(unanswered(request, target, cause));
    return cause instanceof HttpReply ? unlessUpgraded(target, outcome) : outcome;
  }

  /**
   * From 24.11 a controller answers a protocol that it has left behind as it does a bad key, or in
   * HTTP if it serves that too. Either way it did nothing, so the request may go again.
   */
  private CompletableFuture<Answer> unlessUpgraded(
      Target asked, CompletableFuture<Answer> outcome) {
    return core.controllers()
        .afresh()
        .exceptionally(unknown -> asked)
        .thenCompose(
            now -> {
              if (now.release() == asked.release()) {
                return outcome;
              }
              throw new Failure(
                  Failure.Kind.UNREACHABLE, "the controller has become %s".formatted(now));
            });
  }

  private static RuntimeException unanswered(Request request, Target target, Throwable cause) {
    if (Failure.is(cause, Failure.Kind.UNREACHABLE)) {
      return new Failure(Failure.Kind.UNREACHABLE, "the controller is down: " + cause.getMessage());
    }
    return unusable(request, target, cause);
  }

  /** A request went out, and no reply can be given to the client. */
  static Failure unusable(Request request, Target target, Throwable cause) {
    return new Failure(
        cause instanceof Failure failure ? failure.kind() : Failure.Kind.REJECTED,
        "no usable reply from the controller %s: %s%s"
            .formatted(
                target,
                Rejection.of(cause).text(),
                onlyReads(request)
                    ? ""
                    : "; the request was sent once, and may have taken effect"));
  }
}
