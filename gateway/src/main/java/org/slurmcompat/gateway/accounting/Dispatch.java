package org.slurmcompat.gateway.accounting;

import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.emulation.Emulation;
import org.slurmcompat.codecs.emulation.Upstream;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.meaning.AccountTree;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * Chooses how one request is answered.
 *
 * @param gateway the address at which the client reached us
 */
record Dispatch(Interpreter interpreter, InetSocketAddress gateway) {
  CompletableFuture<Reply> serve(AccountingFrame request) {
    Layouts layouts = Layouts.shipped();
    Release client = interpreter.client();
    Release spoken = interpreter.daemon().spoken();
    String type = layouts.messageName(request.type(), client);
    MessageLayout layout =
        layouts
            .message(type, client)
            .filter(each -> each.isRequest() && each.isAccounting() && !type.equals(Opening.TYPE))
            .orElseThrow(
                () ->
                    new Refusal(
                        "no command sends %s to slurmdbd, so the gateway does not"
                            .formatted(type)));
    if (layouts.message(type, spoken).isPresent()) {
      CompletableFuture<Reply> reply =
          Hierarchy.neededFor(type, request.body(), interpreter)
              .thenCompose(accounts -> interpreter.ask(type, request.body(), accounts));
      return type.equals("DBD_GET_CLUSTERS")
          ? reply.thenCompose(interpreter::decode).thenApply(this::viaGateway)
          : reply;
    }
    String emulation = layout.emulation();
    if (emulation == null) {
      throw Direction.request(client, spoken)
          .lacking(layout.commands(), release -> layouts.message(type, release).isPresent());
    }
    return CompletableFuture.supplyAsync(
        () -> {
          Struct body = Message.decode(type, client, request.body()).body();
          return Reply.of(
              Emulation.named(emulation).answer(body, new AsCaller(interpreter)), client);
        },
        interpreter.blocking());
  }

  /** With --clusters a command dials the controller that the record names, in its protocol. */
  private Reply viaGateway(Message clusters) {
    String ours = interpreter.opening().site().config().clusterName();
    for (Struct cluster : clusters.body().structs("items")) {
      if (ours.equalsIgnoreCase(cluster.text("name")) && cluster.number("control_port") != 0) {
        cluster
            .set("control_host", gateway.getAddress().getHostAddress())
            .set("control_port", gateway.getPort())
            .set("rpc_version", interpreter.client().protocol());
      }
    }
    return Reply.of(clusters, interpreter.client());
  }

  /** slurmdbd as an emulation sees it. */
  private record AsCaller(Interpreter interpreter) implements Upstream {
    @Override
    public Release clientRelease() {
      return interpreter.client();
    }

    @Override
    public SlurmVersion controllerVersion() {
      return new SlurmVersion(interpreter.daemon().spoken(), 0);
    }

    @Override
    public Sender sender() {
      return interpreter.opening().sender(AccountTree.UNKNOWN);
    }

    @Override
    public Message ask(Message request) {
      try {
        return interpreter.ask(request, AccountTree.UNKNOWN).join();
      } catch (CompletionException e) {
        throw e.getCause() instanceof Refusal refusal ? refusal : e;
      }
    }
  }
}
