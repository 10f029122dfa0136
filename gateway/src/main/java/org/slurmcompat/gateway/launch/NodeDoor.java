package org.slurmcompat.gateway.launch;

import io.netty.channel.Channel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.coverage.ClientCommand;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.steps.CarriedCredential;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.callbacks.Messenger;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Door;
import org.slurmcompat.gateway.pipeline.Pipeline;
import org.slurmcompat.gateway.pipeline.Proof;
import org.slurmcompat.gateway.pipeline.Rejection;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.site.Site;

/** The requests of commands to nodes' aliases, each passed on to that node's slurmd. */
public record NodeDoor(
    Core core,
    NodeOwners owners,
    Function<ClusterId, CompletableFuture<NodeService>> clusters,
    Messenger messenger)
    implements Door {
  public void accept(Channel channel) {
    core.relayed().accept(channel);
    Pipeline.serve(core, core.relayed(), this, channel);
  }

  @Override
  public Route route() {
    return Route.NODE;
  }

  @Override
  public Proof begin(Site site, FrameHead head) throws AuthFailure {
    return Proof.ofNodeRequest(site, head);
  }

  @Override
  public CompletableFuture<Optional<Outgoing>> serve(Request request) {
    return owners
        .nameAt(((InetSocketAddress) request.client().localAddress()).getAddress())
        .thenComposeAsync(
            Futures.checked(node -> serve(request, node)), core.transport().workers());
  }

  private CompletableFuture<Optional<Outgoing>> serve(Request request, String node)
      throws IOException {
    Optional<CarriedCredential> envelope = NodeRequests.envelopeIn(request);
    ClusterId cluster =
        envelope.isPresent()
            ? new ClusterId(envelope.get().whereabouts().cluster())
            : owners.clusterOf(node, request);
    return clusters
        .apply(cluster)
        .thenCompose(service -> service.serve(request, node, envelope.isPresent()));
  }

  /** A command that asks many nodes at once takes only a code from each. */
  @Override
  public CompletableFuture<Optional<Message>> refusal(
      Throwable cause, Header header, @Nullable Request request) {
    Rejection rejection = Rejection.of(cause);
    String type = Body.typeOf(header);
    boolean printsText =
        ClientCommand.refusedFor(type).isPresent()
            || Layouts.shipped()
                .message(type, header.release())
                .filter(layout -> layout.purpose() == Purpose.REPORT)
                .isPresent();
    Message reply =
        printsText
            ? rejection.message(header.release(), route())
            : Rejection.returnCode(rejection.code(header.release(), route()));
    return Futures.attempt(() -> explain(request, rejection.text()))
        .handle((told, untold) -> Optional.of(reply));
  }

  /** The answer to a launch has no room for a reason, so that goes to srun as a message. */
  private CompletableFuture<Void> explain(@Nullable Request request, String text) {
    if (request == null || !request.type().equals(NodeRequests.LAUNCH)) {
      return Futures.done();
    }
    Struct launch = request.decode().body();
    return NodeRequests.firstPort(launch, "response_ports")
        .map(port -> messenger.tell(request.party(), port, launch.number("job_id"), text))
        .orElseGet(Futures::done);
  }
}
