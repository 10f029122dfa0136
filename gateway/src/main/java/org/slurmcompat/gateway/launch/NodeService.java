package org.slurmcompat.gateway.launch;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.steps.EarlyLaunchFlags;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.controller.Controllers;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.forward.Service;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Retry;
import org.slurmcompat.gateway.net.Splice;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.DaemonEnd;
import org.slurmcompat.gateway.pipeline.FarEnd;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.pipeline.Routing;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * Passes a command's request on to a node of one cluster.
 *
 * @param steps serves what a node answers in the controller's place, as a job's step manager
 */
public record NodeService(
    Core core, Controllers controllers, NodeDirectory nodes, NodeRequests requests, Service steps) {
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
  private static final int CONNECT_ATTEMPTS = 5;

  /** A command's own timeout comes first; this one frees what a hung node would hold. */
  private static final int PATIENCE_IN_MESSAGE_TIMEOUTS = 12;

  /** A request that {@code isRelayed} holds a credential which only the gateway can unwrap. */
  CompletableFuture<Optional<Outgoing>> serve(Request request, String node, boolean isRelayed) {
    CompletableFuture<Target> controller =
        controllers
            .lastKnown()
            .map(CompletableFuture::completedFuture)
            .orElseGet(controllers::active);
    return nodes
        .named(node)
        .thenCompose(
            slurmd ->
                controller.thenCompose(
                    target ->
                        Futures.on(
                            core.transport().workers(),
                            () ->
                                isForStepManager(request)
                                    ? steps
                                        .serve(request, target.standingIn(slurmd.resolve()))
                                        .thenApply(Optional::of)
                                    : serve(request, slurmd, target.version(), isRelayed))));
  }

  private static boolean isForStepManager(Request request) {
    return request.purpose().leadsToNodes() || request.purpose() == Purpose.LOOKUP;
  }

  private CompletableFuture<Optional<Outgoing>> serve(
      Request request, NodeDirectory.Slurmd slurmd, SlurmVersion cluster, boolean isRelayed) {
    Release controller = cluster.release();
    Release spoken =
        nodes.protocolFor(slurmd, request.frame().header().forward() != null, controller);
    boolean readsClient =
        !isRelayed
            && !nodes.relays(request.release(), controller)
            && !NodeRequests.wouldHang(request, spoken);
    Routing.Way way = Routing.choose(request.body(), Route.NODE, cluster, readsClient);
    InetSocketAddress address = slurmd.resolve();
    if (way == Routing.Way.AS_IT_IS) {
      // On one thread, the node cannot answer before the two connections are joined.
      return Futures.on(request.client().eventLoop(), () -> passThrough(request, address));
    }
    return requests
        .translate(request.party(), request.decode(), spoken)
        .thenCompose(
            translated -> {
              EarlyLaunchFlags.renumber(translated.message(), cluster);
              return send(request, translated, address);
            })
        .thenApply(Optional::of);
  }

  private CompletableFuture<Outgoing> send(
      Request request, NodeRequests.Translated translated, InetSocketAddress address) {
    Party party = request.party();
    FarEnd slurmd =
        new DaemonEnd(
            core.transport(),
            party,
            party.onNodeRequest().under(plain -> Fanout.request(request.frame().header(), plain)),
            address,
            translated.release(),
            party.site().messageTimeout().multipliedBy(PATIENCE_IN_MESSAGE_TIMEOUTS),
            request.memory());
    Interpreter node = Interpreter.of(core.transport(), request, slurmd);
    Body body =
        Body.forNode(translated.message(), translated.release(), party.site().credentialForm());
    return persisting(request, () -> slurmd.send(body))
        .thenCompose(
            answer ->
                node.read(answer, reply -> forCommand(node, reply))
                    .thenApplyAsync(
                        Futures.checked(
                            reply -> {
                              if (reply.type().equals("RESPONSE_REATTACH_TASKS")
                                  && reply.body().number("return_code") == 0) {
                                translated
                                    .carried()
                                    .ifPresent(
                                        tasks -> tasks.attached(reply.body().list("task_ids")));
                              }
                              return request
                                  .onReply()
                                  .under(plain -> Fanout.reply(node, answer.header(), plain))
                                  .sign(Body.of(reply, request.release()));
                            }),
                        core.transport().workers()));
  }

  private Message forCommand(Interpreter node, Body answer) {
    if (Layouts.shipped()
        .message(answer.type(), answer.release())
        .filter(layout -> layout.route() == Route.NODE && !layout.isRequest())
        .isEmpty()) {
      throw new Refusal("the gateway does not pass on %s from a node".formatted(answer.type()));
    }
    return node.forClient(answer.decode(), answer.release());
  }

  /** The node reads this client, and answers it in its own release. */
  private CompletableFuture<Optional<Outgoing>> passThrough(
      Request request, InetSocketAddress address) {
    Channel client = request.client();
    Splice.pause(client);
    return persisting(request, () -> core.transport().connect(address))
        .thenComposeAsync(
            opened -> {
              var unused = opened.writeAndFlush(Unpooled.wrappedBuffer(request.frame().encode()));
              return Splice.join(client, opened)
                  .thenCompose(finished -> Futures.of(opened.closeFuture()));
            },
            client.eventLoop())
        .thenApply(closed -> Optional.empty());
  }

  /** Commands ride out a restart of slurmd by connecting again, so we do. */
  private static <T> CompletableFuture<T> persisting(
      Request request, Callable<CompletableFuture<T>> attempt) {
    return Retry.run(
        attempt,
        (cause, attempts) ->
            attempts < CONNECT_ATTEMPTS
                    && request.client().isActive()
                    && Failure.is(cause, Failure.Kind.UNREACHABLE)
                ? Optional.of(RETRY_PAUSE)
                : Optional.empty(),
        request.client().eventLoop());
  }
}
