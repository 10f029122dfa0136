package org.slurmcompat.gateway.forward;

import io.netty.util.AttributeKey;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.frame.HttpReply;
import org.slurmcompat.gateway.controller.Controllers;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Retry;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Exchange;
import org.slurmcompat.gateway.pipeline.FarEnd;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.pipeline.Rejection;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.matrix.Release;

/** Gets a request to the controller in charge. One that changes something is sent at most once. */
public final class Delivery {
  private static final Duration RETRY_PAUSE = Duration.ofMillis(300);

  /** A client's own timeout comes first; this one frees what a hung controller would hold. */
  private static final int PATIENCE_IN_MESSAGE_TIMEOUTS = 6;

  /** A controller's rate limit grants new requests once a second. */
  private static final Duration RATE_PAUSE = Duration.ofSeconds(1);

  /** Set once a client's own credential has gone out, since a munged takes it only once. */
  private static final AttributeKey<Boolean> CREDENTIAL_SENT =
      AttributeKey.valueOf("credential sent");

  private interface Signing {
    Outgoing sign(Body body) throws AuthFailure;
  }

  private final Transport transport;
  private final Controllers controllers;
  private final Detours detours;
  private final Outage outage = new Outage();

  public Delivery(Transport transport, Controllers controllers, Detours detours) {
    this.detours = detours;
    this.transport = transport;
    this.controllers = controllers;
  }

  Optional<Target> lastKnown() {
    return controllers.lastKnown();
  }

  Outage outage() {
    return outage;
  }

  /**
   * Has the controller in charge serve a request, and again for as long as that fails harmlessly.
   */
  CompletableFuture<Outgoing> toActive(Request request, Service service) {
    long deadline = System.nanoTime() + Outage.hold(request).toNanos();
    return Retry.run(
        () ->
            controllers
                .active()
                .thenCompose(Futures.checked(target -> service.serve(request, target))),
        (cause, attempts) -> {
          if (Outage.isSignOfOne(cause)) {
            outage.saw(request.site(), cause);
          }
          Duration pause =
              Failure.is(cause, Failure.Kind.BUSY)
                  ? RATE_PAUSE
                  : attempts == 1 ? Duration.ZERO : RETRY_PAUSE;
          boolean hasTime = pause.isZero() || deadline - System.nanoTime() > pause.toNanos();
          return mayRepeat(request, cause) && hasTime && request.client().isActive()
              ? Optional.of(pause)
              : Optional.empty();
        },
        request.client().eventLoop());
  }

  private static boolean mayRepeat(Request request, Throwable cause) {
    return Outage.isSignOfOne(cause)
        || Failure.is(cause, Failure.Kind.BUSY)
        || (Failure.is(cause, Failure.Kind.CLOSED) && request.onlyReads());
  }

  /** Speaks the client's release if the controller reads that, and else the controller's own. */
  public Interpreter interpreter(Request request, Target target) {
    return interpreter(request, target, spokenTo(target, request));
  }

  public Interpreter interpreter(Request request, Target target, Release spoken) {
    return Interpreter.of(transport, request, managed(request, target, spoken));
  }

  /** The controller in charge, for a request that another has sent here. */
  public CompletableFuture<FarEnd> endOfDetour(Request request) {
    return controllers
        .active()
        .<FarEnd>thenApply(target -> new MemberEnd(end(request, target, spokenTo(target, request))))
        .exceptionallyCompose(MemberEnd::failed);
  }

  private static Release spokenTo(Target target, Request request) {
    return target.release().accepts(request.release()) ? request.release() : target.release();
  }

  /** The controller and its step managers, in one release. */
  StepManagerEnd managed(Request request, Target target, Release spoken) {
    return new StepManagerEnd(transport, request, target, end(request, target, spoken), detours);
  }

  /**
   * The request goes on byte for byte. Of the reply, only the controller's credential is replaced.
   */
  public CompletableFuture<Outgoing> passThrough(Request request, Target target)
      throws AuthFailure {
    Header header = request.frame().header();
    FrameHead head =
        request.party().canPassOwnCredential()
                && request.client().attr(CREDENTIAL_SENT).getAndSet(true) == null
            ? request.frame().head()
            : request.party().onRequest().on(header, request.body().bytes());
    FarEnd controller =
        end(request, target, request.release(), body -> new Outgoing(head, body.bytes()));
    Interpreter interpreter =
        Interpreter.of(
            transport,
            request,
            new StepManagerEnd(transport, request, target, controller, detours));
    return interpreter
        .farEnd()
        .send(request.body())
        .thenCompose(
            answer ->
                answer.isDetour()
                    ? interpreter
                        .follow(answer, request.body())
                        .thenApply(Futures.checked(request.onReply()::sign))
                    : interpreter.read(answer, body -> request.party().passOn(answer, body)));
  }

  static Duration patience(Request request) {
    return request.site().messageTimeout().multipliedBy(PATIENCE_IN_MESSAGE_TIMEOUTS);
  }

  private FarEnd end(Request request, Target target, Release spoken) {
    return end(request, target, spoken, target.cluster().adapt(request.party().onRequest())::sign);
  }

  private FarEnd end(Request request, Target target, Release spoken, Signing signing) {
    return new FarEnd() {
      @Override
      public Release release() {
        return spoken;
      }

      @Override
      public CompletableFuture<Answer> send(Body body) throws AuthFailure {
        if (!request.onlyReads() && !request.client().isActive()) {
          throw new Failure(Failure.Kind.CLOSED, "the client left before its request was sent");
        }
        return new Exchange(transport, request.party(), request.memory())
            .run(target.address(), signing.sign(body), patience(request))
            .exceptionallyCompose(thrown -> failed(request, target, Futures.cause(thrown)))
            .thenCompose(answer -> answered(request, answer, target));
      }

      @Override
      public RuntimeException unusable(Throwable cause) {
        return cause instanceof Refusal refusal && request.onlyReads()
            ? refusal
            : Delivery.unusable(request, target, cause);
      }
    };
  }

  /** A backup's word that it is not in charge is a failure. */
  private CompletableFuture<Answer> answered(Request request, Answer answer, Target target) {
    if (answer.saysStandby()) {
      controllers.doubt(target);
      throw new Failure(Failure.Kind.STANDBY, "the controller %s is in standby".formatted(target));
    }
    outage.end();
    if (!Outage.backsOff(request.release())
        && answer.isReturnCode("SLURMCTLD_COMMUNICATIONS_BACKOFF")) {
      throw new Failure(
          Failure.Kind.BUSY,
          "the controller limits the rate of your requests (rl_enable); try again later");
    }
    CompletableFuture<Answer> outcome = CompletableFuture.completedFuture(answer);
    return answer.isReturnCode("SLURM_PROTOCOL_AUTHENTICATION_ERROR")
        ? unlessUpgraded(target, outcome)
        : outcome;
  }

  private CompletableFuture<Answer> failed(Request request, Target target, Throwable cause) {
    controllers.doubt(target);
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
    return controllers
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
    return Failure.is(cause, Failure.Kind.FAULT)
        ? (Failure) cause
        : unusable(request, target, cause);
  }

  /** A request went out, and no reply can be given to the client. */
  private static Failure unusable(Request request, Target target, Throwable cause) {
    return new Failure(
        cause instanceof Failure failure ? failure.kind() : Failure.Kind.REJECTED,
        "no usable reply from the controller %s: %s%s"
            .formatted(
                target,
                Rejection.of(cause).text(),
                request.onlyReads()
                    ? ""
                    : "; the request was sent once, and may have taken effect"));
  }
}
