package org.slurmcompat.gateway.accounting;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.meaning.AccountTree;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Proof;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/**
 * The first message of a connection. Its credential stands for all that follow.
 *
 * @param asked the client's own, or null where nothing of it may be read
 */
record Opening(Party party, @Nullable Body asked) {
  static final String TYPE = "REQUEST_PERSIST_INIT";
  private static final int FLAGS = Header.GLOBAL_AUTH_KEY | Header.DBD_CONNECTION;
  private static final long OF_SLURMDBD = 1;

  /** slurmdbd judges a token when it gets an opening, in which nothing else is the client's. */
  private static final Proof.Voucher SLURMDBD_WILL =
      (site, head) ->
          CompletableFuture.completedFuture(new Sender(Proof.TOKEN_HOLDERS, Proof.TOKEN_HOLDERS));

  static Opening of(Request request) {
    return new Opening(request.party(), request.party().caller() == null ? null : request.body());
  }

  static Proof verify(Site site, FrameHead head) throws AuthFailure {
    // Without the flag it would be checked against the controller's key, which slurmdbd may lack.
    if (head.header().type() != AccountingFrame.OPENING
        || (head.header().flags() & FLAGS) != FLAGS) {
      throw new MalformedMessage("the first message does not open a connection to slurmdbd");
    }
    return Proof.ofRequest(site, head, SLURMDBD_WILL);
  }

  /** slurmdbd would record the gateway's host as a controller's, and commit without being asked. */
  void requireCommand() {
    if (asked != null && asked.decode().body().number("port") != 0) {
      throw new Refusal("the gateway serves commands; a controller must reach slurmdbd itself");
    }
  }

  Site site() {
    return party.site();
  }

  Release release() {
    return party.release();
  }

  Sender sender(AccountTree accounts) {
    Sender user = party.sender();
    return new Sender(user.uid(), user.gid(), accounts, Uids::of);
  }

  /** The same opening in another release, signed as the caller. */
  Body in(Release spoken) throws AuthFailure {
    Struct fields =
        asked == null
            ? new Struct()
                .set("cluster_name", site().config().clusterName())
                .set("persist_type", OF_SLURMDBD)
            : asked.decode().body();
    Body body = Body.of(new Message(TYPE, fields.set("version", spoken.protocol())), spoken);
    Outgoing signed = party.onRequest().under(header -> header.withFlags(FLAGS)).sign(body);
    return new Body(
        TYPE,
        spoken,
        ByteBuffer.wrap(AccountingFrame.opening(new Frame(signed.head(), body.array())).body()));
  }
}
