package org.slurmcompat.gateway.pipeline;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.ReplyCheck;
import org.slurmcompat.codecs.auth.Verification;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.site.Site;

/**
 * The stage that verifies. A credential is judged before its body is read, and the body is then
 * shown to belong to it.
 *
 * @param uid whose limits the message counts against
 * @param believed completes when the credential has been found good
 * @param body takes the body as it arrives
 */
public record Proof(
    long uid, CompletableFuture<?> believed, Consumer<ByteBuffer> body, Ending ending) {
  /** The holders of tokens share the limits of one user. */
  public static final long TOKEN_HOLDERS = -1;

  /** Whom a message has been shown to concern, and how it is answered. */
  record Proven(Party party, Signature onReply) {
    Proven(Party party) {
      this(party, party.onReply());
    }
  }

  /** Runs once the whole body has been given. */
  interface Ending {
    Proven finish() throws AuthFailure;
  }

  /** Has a daemon judge an auth/jwt token, for which the gateway has no key. */
  public interface Voucher {
    /** The token's user, or a failure if the daemon does not accept it. */
    CompletableFuture<Sender> vouch(Site site, FrameHead head);
  }

  /** For a request to the controller or to slurmdbd. */
  public static Proof ofRequest(Site site, FrameHead head, Voucher voucher) throws AuthFailure {
    if (head.auth() instanceof AuthBlock.Jwt && site.acceptsTokens()) {
      if (site.isPersonal()) {
        throw new Refusal("a personal gateway cannot tell whose a token is; unset SLURM_JWT");
      }
      CompletableFuture<Sender> user = voucher.vouch(site, head);
      return new Proof(
          TOKEN_HOLDERS,
          user,
          part -> {},
          () -> new Proven(Party.holding(site, head, user.join())));
    }
    return ofSender(site, head, () -> site.authenticator().verifyRequest(head));
  }

  public static Proof ofNodeRequest(Site site, FrameHead head) throws AuthFailure {
    return ofSender(site, head, () -> site.authenticator().verifyNodeRequest(head));
  }

  /** For a message to one of the receiver's commands. */
  public static Proof ofCallback(Party receiver, FrameHead head) throws AuthFailure {
    ReplyCheck check =
        receiver.site().authenticator().verifyCallback(requireNonNull(receiver.caller()), head);
    return new Proof(
        receiver.uid(),
        Futures.done(),
        check::update,
        () -> {
          check.finish();
          return new Proven(receiver, receiver.onAnswerTo(check));
        });
  }

  private interface Check {
    Verification begin() throws AuthFailure;
  }

  private static Proof ofSender(Site site, FrameHead head, Check check) throws AuthFailure {
    try {
      return of(site, head, check.begin(), Futures.done());
    } catch (AuthFailure refused) {
      return of(
          site,
          head,
          refused.sender().orElseThrow(() -> refused),
          CompletableFuture.failedFuture(refused));
    }
  }

  private static Proof of(
      Site site, FrameHead head, Verification verification, CompletableFuture<?> believed) {
    return new Proof(
        verification.uid(),
        believed,
        verification::update,
        () -> new Proven(Party.of(site, head.header().release(), verification.finish())));
  }
}
