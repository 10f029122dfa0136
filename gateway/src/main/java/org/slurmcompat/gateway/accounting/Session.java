package org.slurmcompat.gateway.accounting;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.emulation.AccountingResult;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.meaning.AccountTree;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.pipeline.Admission;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.pipeline.Rejection;
import org.slurmcompat.matrix.Release;

/** One client's connection: verifies its opening, then serves one request after another. */
final class Session {
  /** No command but a prompt pauses so long between two requests. */
  private static final Duration REST = Duration.ofSeconds(1);

  private final AccountingProtocol.Shared shared;
  private final Core core;
  private final Link client;

  // The steps of a session follow one another, on whichever thread; only its ends come unasked.
  private @Nullable Release release;
  private @Nullable Opening opening;
  private volatile @Nullable Daemon daemon;
  private volatile Budget.@Nullable Account memory;
  private volatile boolean isServing = true;
  private volatile boolean hasUncommittedChange;
  private volatile long lastServed;
  private @Nullable Long uid;
  private int requestType = AccountingFrame.OPENING;
  private long began = System.nanoTime();

  Session(AccountingProtocol.Shared shared, Link client) {
    this.shared = shared;
    this.core = shared.core();
    this.client = client;
  }

  boolean hasUncommittedChange() {
    return hasUncommittedChange;
  }

  boolean isResting() {
    return !isServing && !hasUncommittedChange && System.nanoTime() - lastServed > REST.toNanos();
  }

  void start() {
    Channels.whenClosed(client.channel(), this::end);
    answer(client.read(Session::admitOpening).thenCompose(Futures.checked(this::open)));
  }

  private static CompletableFuture<?> admitOpening(int type, int bodyLength) {
    if (type == AccountingFrame.TLS_OPENING) {
      throw new Refusal("the gateway speaks no TLS; leave TLSType out of the client's slurm.conf");
    }
    if (type != AccountingFrame.OPENING || bodyLength > FrameHead.MAX_LENGTH) {
      throw new MalformedMessage("the first message does not open a connection to slurmdbd");
    }
    return CompletableFuture.completedFuture(type);
  }

  private CompletableFuture<Body> open(AccountingFrame first) {
    Frame signed = first.signed();
    release = signed.header().release();
    Admission admission = new Admission(core, core.clients(), client.channel(), Opening::verify);
    return Futures.attempt(() -> admission.of(signed))
        .whenComplete(
            (request, thrown) -> {
              uid = admission.uid();
              admission.close();
            })
        .thenCompose(request -> connect(Opening.of(request)));
  }

  private CompletableFuture<Body> connect(Opening admitted) {
    opening = admitted;
    admitted.requireCommand();
    return new DaemonSearch(core, shared.releases(), admitted)
        .run()
        .thenApply(
            found -> {
              daemon = found;
              Channels.whenClosed(found.link().channel(), this::endIfAtRest);
              Struct greeting = found.greeting().set("ret_info", admitted.release().protocol());
              return Body.of(new Message(AccountingResult.TYPE, greeting), admitted.release());
            });
  }

  private void answer(CompletableFuture<Body> reply) {
    CompletableFuture<Void> sent = reply.exceptionally(this::refuse).thenCompose(client::send);
    Futures.whenDone(
        sent,
        thrown -> {
          releaseMemory();
          if (release != null) {
            core.usage().request(release, System.nanoTime() - began);
          }
          lastServed = System.nanoTime();
          isServing = false;
          Daemon current = daemon;
          if (thrown == null && current != null && current.link().channel().isActive()) {
            awaitRequest(current);
          } else {
            end();
          }
        });
  }

  private void awaitRequest(Daemon current) {
    CompletableFuture<AccountingFrame> request = client.read(this::admit);
    Futures.whenDone(
        request,
        thrown -> {
          if (thrown != null && !client.channel().isActive()) {
            end();
            return;
          }
          answer(request.thenCompose(frame -> serve(frame, current)));
        });
  }

  private CompletableFuture<?> admit(int type, int bodyLength) {
    isServing = true;
    requestType = type;
    began = System.nanoTime();
    Budget.Account account = core.budget().open(requireNonNull(opening).party().uid());
    memory = account;
    return Admission.charge(core.limits(), account, bodyLength);
  }

  private CompletableFuture<Body> serve(AccountingFrame frame, Daemon current) {
    Opening opened = requireNonNull(opening);
    Release spoken = opened.release();
    Budget.Account account = requireNonNull(memory);
    Body request = Body.of(Header.of(spoken, frame.type(), frame.body().length), frame.body());
    Interpreter interpreter =
        new Interpreter(
            core.transport(),
            spoken,
            opened.sender(AccountTree.UNKNOWN),
            account,
            new AccountingEnd(core.transport(), shared.blocking(), current, spoken, account));
    return new Dispatch(opened, interpreter, shared, client.channel())
        .serve(request)
        .whenComplete((reply, thrown) -> noteChange(request));
  }

  /** Every session ends with a commit, which changes nothing unless another request has. */
  private void noteChange(Body request) {
    MessageLayout layout =
        Layouts.shipped().message(request.type(), request.release()).orElseThrow();
    boolean isCommit = layout.purpose() == MessageLayout.Purpose.COMMIT;
    if (isCommit ? hasUncommittedChange : layout.kind() == MessageLayout.Kind.CHANGES) {
      hasUncommittedChange = !isCommit;
      shared.onChange().run();
    }
  }

  /** After anything but a refusal the state of the transaction is unknown, so it is given up. */
  private Body refuse(Throwable thrown) {
    if (!client.channel().isActive()) {
      throw new CompletionException(thrown);
    }
    Daemon current = daemon;
    if (current != null && !(Futures.cause(thrown) instanceof Refusal)) {
      isServing = true;
      current.link().close();
      daemon = null;
    }
    // A result has one form in all releases, so even an unknown one can be told.
    Release reader = Objects.requireNonNullElse(release, Release.oldest());
    Rejection rejection =
        core.refusals()
            .report(
                thrown,
                uid,
                release,
                current == null ? null : current.spoken(),
                Layouts.shipped().messageName(requestType, reader));
    return Body.of(
        AccountingResult.answering(
            requestType, rejection.code(reader, Route.SLURMDBD), rejection.text()),
        reader);
  }

  /** A reply that is under way is still delivered: slurmdbd hangs up after it denies access. */
  private void endIfAtRest() {
    if (!isServing) {
      end();
    }
  }

  void end() {
    client.close();
    Daemon current = daemon;
    if (current != null) {
      current.link().close();
    }
    releaseMemory();
  }

  private void releaseMemory() {
    Budget.Account held = memory;
    if (held != null) {
      held.close();
    }
  }
}
