package org.slurmcompat.gateway.accounting;

import static java.util.Objects.requireNonNull;

import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.emulation.AccountingResult;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.observe.RefusalLog;
import org.slurmcompat.gateway.request.Core;
import org.slurmcompat.gateway.request.Rejection;
import org.slurmcompat.matrix.Release;

/** One client's connection: verifies its opening, then serves one request after another. */
final class Session {
  private final Core core;
  private final DaemonReleases releases;
  private final Executor blocking;
  private final Link client;

  // The steps of a session follow one another, on whichever thread; only its ends come unasked.
  private @Nullable Release release;
  private @Nullable Opening opening;
  private volatile @Nullable Daemon daemon;
  private volatile Budget.@Nullable Account memory;
  private volatile boolean isServing = true;
  private int requestType = AccountingFrame.OPENING;
  private long began = System.nanoTime();

  Session(Core core, DaemonReleases releases, Executor blocking, Link client) {
    this.core = core;
    this.releases = releases;
    this.blocking = blocking;
    this.client = client;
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

  private CompletableFuture<Reply> open(AccountingFrame first) throws AuthFailure {
    Frame signed = first.signed();
    release = signed.header().release();
    Opening verified = Opening.verify(core.site().get(), signed);
    opening = verified;
    core.connections().identify(client.channel(), verified.uid());
    verified.requireCommand();
    return new DaemonSearch(core, releases, verified)
        .run()
        .thenApply(
            found -> {
              daemon = found;
              Channels.whenClosed(found.link().channel(), this::endIfAtRest);
              Struct greeting = found.greeting().set("ret_info", verified.release().protocol());
              return Reply.of(new Message(AccountingResult.TYPE, greeting), verified.release());
            });
  }

  private void answer(CompletableFuture<Reply> reply) {
    CompletableFuture<Void> sent =
        reply
            .exceptionally(this::refuse)
            .thenCompose(each -> client.send(each.type(), each.body()));
    Futures.whenDone(
        sent,
        thrown -> {
          releaseMemory();
          if (release != null) {
            core.usage().request(release, System.nanoTime() - began);
          }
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
    if (bodyLength > core.limits().requestBytes()) {
      throw new Failure(
          Failure.Kind.TOO_LARGE,
          "a request of %d bytes is above the gateway's --max-request of %d MiB"
              .formatted(bodyLength, core.limits().requestBytes() / Limits.MIB));
    }
    Budget.Account account = core.budget().open(requireNonNull(opening).uid());
    memory = account;
    return account.reserveToTranslate(bodyLength);
  }

  private CompletableFuture<Reply> serve(AccountingFrame request, Daemon current) {
    InetSocketAddress gateway = (InetSocketAddress) client.channel().localAddress();
    Interpreter interpreter =
        new Interpreter(
            core.transport(), blocking, requireNonNull(opening), current, requireNonNull(memory));
    return new Dispatch(interpreter, gateway).serve(request);
  }

  /** After anything but a refusal the state of the transaction is unknown, so it is given up. */
  private Reply refuse(Throwable thrown) {
    if (!client.channel().isActive()) {
      throw new CompletionException(thrown);
    }
    Daemon current = daemon;
    if (current != null && !(Futures.cause(thrown) instanceof Refusal)) {
      isServing = true;
      current.link().close();
      daemon = null;
    }
    Rejection rejection = Rejection.of(thrown);
    // A result has one form in all releases, so even an unknown one can be told.
    Release reader = Objects.requireNonNullElse(release, Release.oldest());
    core.refusals()
        .add(
            new RefusalLog.Entry(
                opening == null || opening.caller() == null ? null : opening.uid(),
                release,
                current == null ? null : current.spoken(),
                Layouts.shipped().messageName(requestType, reader),
                rejection.text(),
                rejection.summary()));
    long code =
        Futures.cause(thrown) instanceof Failure failure && failure.kind() != Failure.Kind.TOO_LARGE
            ? Layouts.shipped().table("ErrorCode").number("ESLURM_DB_CONNECTION", reader)
            : rejection.message(reader).body().number("return_code");
    return Reply.of(AccountingResult.answering(requestType, code, rejection.text()), reader);
  }

  /** A reply that is under way is still delivered: slurmdbd hangs up after it denies access. */
  private void endIfAtRest() {
    if (!isServing) {
      end();
    }
  }

  private void end() {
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
