package org.slurmcompat.gateway.forward;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.slurmcompat.codecs.emulation.Emulation;
import org.slurmcompat.codecs.emulation.Upstream;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.request.Rejection;
import org.slurmcompat.gateway.request.Request;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** Runs emulations, which block, on threads of their own. */
final class Emulator {
  private final Executor threads = Transport.pool("emulation", 8);
  private final Translator translator;

  Emulator(Translator translator) {
    this.translator = translator;
  }

  CompletableFuture<Outgoing> answer(Request request, Target target, String emulation) {
    return translator
        .senderOf(request)
        .thenApplyAsync(
            Futures.checked(
                sender ->
                    request.reply(
                        Emulation.named(emulation)
                            .answer(
                                request.decode().body(), new AsCaller(request, target, sender)))),
            threads);
  }

  private final class AsCaller implements Upstream {
    private final Request request;
    private final Target target;
    private final Sender sender;
    private boolean changedSomething;

    AsCaller(Request request, Target target, Sender sender) {
      this.request = request;
      this.target = target;
      this.sender = sender;
    }

    @Override
    public Release clientRelease() {
      return request.release();
    }

    @Override
    public SlurmVersion controllerVersion() {
      return target.version();
    }

    @Override
    public Sender sender() {
      return sender;
    }

    @Override
    public Message ask(Message question) {
      return ask(question, Message::decode);
    }

    @Override
    public Message ask(Message question, Reader reader) {
      try {
        Message reply = translator.ask(request, target, question, reader).join();
        changedSomething |=
            Layouts.shipped().message(question.type(), request.release()).orElseThrow().kind()
                == MessageLayout.Kind.CHANGES;
        return reply;
      } catch (CompletionException e) {
        // Starting over would repeat what has been done.
        throw changedSomething
            ? new Failure(
                Failure.Kind.CLOSED,
                "only part of the request was carried out: " + Rejection.of(e).text())
            : e;
      }
    }
  }
}
