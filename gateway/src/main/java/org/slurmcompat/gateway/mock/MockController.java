package org.slurmcompat.gateway.mock;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Door;
import org.slurmcompat.gateway.pipeline.Proof;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** Answers a gateway's probe and each {@link Dialogue}, in one release. */
final class MockController implements Door {
  private final Release release;
  private final Map<String, Body> replies = new HashMap<>();

  MockController(SlurmVersion version, List<Dialogue> dialogues) {
    release = version.release();
    answer("REQUEST_PING", new Message("RESPONSE_SLURM_RC", new Struct()));
    answer(
        "REQUEST_BUILD_INFO",
        new Message("RESPONSE_BUILD_INFO", new Struct().set("version", version.toString())));
    dialogues.forEach(each -> answer(each.request().type(), each.reply()));
  }

  private void answer(String request, Message reply) {
    replies.put(request, Body.of(reply, release));
  }

  @Override
  public Route route() {
    return Route.CONTROLLER;
  }

  @Override
  public Proof begin(Site site, FrameHead head) throws AuthFailure {
    return Proof.ofRequest(
        site, head, (unused, token) -> CompletableFuture.failedFuture(new Refusal("no tokens")));
  }

  /** As a real one does, it hangs up on what it cannot read. */
  @Override
  public CompletableFuture<Optional<Outgoing>> serve(Request request) throws AuthFailure {
    Body reply = request.release() == release ? replies.get(request.type()) : null;
    return CompletableFuture.completedFuture(
        reply == null ? Optional.empty() : Optional.of(request.onReply().sign(reply)));
  }

  /** Nothing that happens here is news for the site's log. */
  @Override
  public boolean expects(Throwable cause) {
    return true;
  }
}
