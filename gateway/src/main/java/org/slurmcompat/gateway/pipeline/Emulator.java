package org.slurmcompat.gateway.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.emulation.Emulation;
import org.slurmcompat.codecs.emulation.Upstream;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * Answers a request that the far end lacks from others. Emulations block, on threads of their own.
 */
public final class Emulator {
  private final Executor threads = Transport.pool("emulation", 8);

  public CompletableFuture<Body> answer(
      Body request, Interpreter interpreter, SlurmVersion farEnd) {
    String name =
        Layouts.shipped().message(request.type(), request.release()).orElseThrow().emulation();
    return CompletableFuture.supplyAsync(
        () ->
            Body.of(
                Emulation.named(requireNonNull(name))
                    .answer(request.decode().body(), new AsCaller(interpreter, farEnd)),
                request.release()),
        threads);
  }

  private static final class AsCaller implements Upstream {
    private final Interpreter interpreter;
    private final SlurmVersion farEnd;
    private boolean changedSomething;

    AsCaller(Interpreter interpreter, SlurmVersion farEnd) {
      this.interpreter = interpreter;
      this.farEnd = farEnd;
    }

    @Override
    public Release clientRelease() {
      return interpreter.client();
    }

    @Override
    public SlurmVersion controllerVersion() {
      return farEnd;
    }

    @Override
    public Sender sender() {
      return interpreter.sender();
    }

    @Override
    public Message ask(Message question) {
      return ask(question, Message::decode);
    }

    @Override
    public Message ask(Message question, Reader reader) {
      try {
        Message reply = interpreter.ask(question, reader).join();
        changedSomething |=
            Layouts.shipped().message(question.type(), clientRelease()).orElseThrow().kind()
                == MessageLayout.Kind.CHANGES;
        return reply;
      } catch (CompletionException e) {
        // Starting over would repeat what has been done.
        if (changedSomething) {
          throw new Failure(
              Failure.Kind.CLOSED,
              "only part of the request was carried out: " + Rejection.of(e).text());
        }
        throw e.getCause() instanceof Refusal refusal ? refusal : e;
      }
    }
  }
}
