package org.slurmcompat.codecs.auth;

import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.matrix.Release;

/**
 * Signs as a {@link Caller} and as nobody else. Each method returns the head to send before the
 * body, which is given in one piece or several and is left unread. It sets or clears the flag
 * {@link Header#NO_AUTH} and keeps the rest of the header.
 */
public final class Signer {
  /** No release has a message of this type. */
  static final int RECEIPT_TYPE = 0;

  /** Fixed, so that any gateway reads the receipts of any other. */
  private static final Release RECEIPT_RELEASE = Release.V24_11;

  /** Enough to find a user's job and end it, and to start or change nothing. */
  private static final Set<String> FOLLOW_UPS =
      Set.of(
          "REQUEST_JOB_INFO_SINGLE",
          "REQUEST_JOB_USER_INFO",
          "REQUEST_CANCEL_JOB_STEP",
          "REQUEST_COMPLETE_JOB_ALLOCATION");

  private final Notary notary;
  private final AuthPolicy policy;
  private final Clock clock;

  Signer(Notary notary, AuthPolicy policy, Clock clock) {
    this.notary = notary;
    this.policy = policy;
    this.clock = clock;
  }

  /** A request on the caller's behalf, with its ids, origin, restriction and very lifetime. */
  public FrameHead request(Caller caller, Header header, ByteBuffer... body) throws AuthFailure {
    return request(caller, notary.isPersonal(), header, body);
  }

  /** The same for a node, which takes the site's AuthType alone. */
  public FrameHead nodeRequest(Caller caller, Header header, ByteBuffer... body)
      throws AuthFailure {
    return request(caller, true, header, body);
  }

  private FrameHead request(Caller caller, boolean inOwnKind, Header header, ByteBuffer... body)
      throws AuthFailure {
    caller.claims().checkLifetime(now());
    // slurmdbd.conf may block a credential without a hash, so slurmdbd must see that it had none.
    boolean staysUnhashed =
        (header.flags() & Header.DBD_CONNECTION) != 0
            && (caller.payloadKind() == PayloadKind.EMPTY
                || caller.payloadKind() == PayloadKind.TYPE);
    return signed(
        claimsOf(caller, inOwnKind),
        header,
        staysUnhashed ? payload(caller.payloadKind(), header, body) : payload(header, body));
  }

  /**
   * A request that the caller did not send, to clean up after a command of theirs that a restart of
   * the gateway has cut off. Only the controller's user can decode it.
   */
  public FrameHead followUp(Caller caller, Header header, ByteBuffer... body) throws AuthFailure {
    String type = Layouts.shipped().messageName(header.type(), header.release());
    if (!FOLLOW_UPS.contains(type)) {
      throw new AuthFailure(AuthFailure.Reason.EXPIRED, type + " needs a credential of its own");
    }
    Claims fresh =
        claimsOf(caller, notary.isPersonal())
            .lasting(now(), now() + Claims.DEFAULT_LIFETIME_SECONDS, policy.slurmUid());
    return signed(fresh, header, payload(header, body));
  }

  /** Proof, for a later process, that these bytes were noted for this caller. It is no message. */
  public Frame receipt(Caller caller, byte[] content) throws AuthFailure {
    Header header = Header.of(RECEIPT_RELEASE, RECEIPT_TYPE, content.length);
    return new Frame(callback(caller, header, ByteBuffer.wrap(content)), content);
  }

  /** A reply to the caller: from 23.02 unsigned, as Slurm's own, and before that as a callback. */
  public FrameHead reply(Caller caller, Header header, ByteBuffer... body) throws AuthFailure {
    return header.release().isAtLeast(Release.V23_02)
        ? withoutAuthBlock(header)
        : callback(caller, header, body);
  }

  /** A message to the caller's own command: signed as the caller, and for the caller alone. */
  public FrameHead callback(Caller caller, Header header, ByteBuffer... body) throws AuthFailure {
    return signed(caller.claims().forOwnEyes(now()), header, payload(header, body));
  }

  /**
   * The caller's answer to a callback. Before 23.02 it is signed, and as the command's own would
   * be: for the caller alone, unless a daemon asked.
   */
  public FrameHead answer(ReplyCheck callback, Header header, ByteBuffer... body)
      throws AuthFailure {
    if (header.release().isAtLeast(Release.V23_02)) {
      return withoutAuthBlock(header);
    }
    Claims own = callback.receiver.claims().forOwnEyes(now());
    boolean isFromDaemon = callback.signed != null && callback.signed.uid() != own.uid();
    return signed(isFromDaemon ? own.unrestricted() : own, header, payload(header, body));
  }

  /**
   * Replaces the controller's credential on a reply whose body passes through unchanged, without
   * hashing it: the payload carries over, and the client checks it. Only an empty payload is
   * replaced, by the type, lest the credential fit any message. An unsigned reply stays as it is.
   */
  public FrameHead passedOn(ReplyCheck reply) throws AuthFailure {
    if (reply.signed == null) {
      return withoutAuthBlock(reply.header);
    }
    byte[] payload = reply.signed.payload();
    return signed(
        reply.receiver.claims().forOwnEyes(now()),
        reply.header,
        payload.length > 0 ? payload : BodyHash.typePayload(reply.header));
  }

  /**
   * A reply to a request that yielded no caller: one that failed, or one under auth/jwt. Clients
   * from 23.02 need no auth block, and older auth/jwt clients take one without a token.
   *
   * @return empty if the client would accept only a signed reply: close the connection
   */
  public static Optional<FrameHead> unsignedReply(FrameHead request, Header header) {
    if (header.release().isAtLeast(Release.V23_02)) {
      return Optional.of(withoutAuthBlock(header));
    }
    return request.auth() instanceof AuthBlock.Jwt
        ? Optional.of(new FrameHead(header, new AuthBlock.Jwt(null, null)))
        : Optional.empty();
  }

  /**
   * One form fits every maintenance version of a release: those before 20.11.9 and 21.08.8 ignore
   * the type, and those with HashPlugin=hash/sha3 still check KangarooTwelve.
   */
  private static byte[] payload(Header header, ByteBuffer... body) {
    return payload(
        header.release().isBefore(Release.V22_05) ? PayloadKind.TYPE : PayloadKind.K12,
        header,
        body);
  }

  private static byte[] payload(PayloadKind kind, Header header, ByteBuffer... body) {
    BodyHash hash = new BodyHash(kind, header);
    for (ByteBuffer part : body) {
      hash.update(part);
    }
    return hash.finish();
  }

  /**
   * A caller whom MUNGE proved gets a token where the receiver would not take MUNGE: on a node, and
   * wherever the MUNGE was a personal gateway's own.
   */
  private Claims claimsOf(Caller caller, boolean inOwnKind) {
    return inOwnKind && notary.ownKind() == AuthKind.SLURM
        ? caller.claims().asToken()
        : caller.claims();
  }

  private FrameHead signed(Claims claims, Header header, byte[] payload) throws AuthFailure {
    return new FrameHead(
        header.withFlags(header.flags() & ~Header.NO_AUTH),
        notary.seal(claims, header, payload, now()));
  }

  private static FrameHead withoutAuthBlock(Header header) {
    return new FrameHead(header.withFlags(header.flags() | Header.NO_AUTH), AuthBlock.ABSENT);
  }

  private long now() {
    return clock.instant().getEpochSecond();
  }
}
