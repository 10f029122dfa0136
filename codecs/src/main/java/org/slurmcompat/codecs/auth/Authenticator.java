package org.slurmcompat.codecs.auth;

import java.time.Clock;
import org.slurmcompat.codecs.auth.AuthFailure.Reason;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;

/**
 * Decides who sent a message; {@link Signer} then signs as that caller. Safe to share between
 * threads.
 *
 * <p>An auth/jwt request yields no caller and is refused here. Only the controller can verify it,
 * so forward its auth block unchanged, and answer it with {@link Signer#unsignedReply}.
 */
public final class Authenticator {
  /** One user alone may make 1,600 requests a second, at MUNGE's default lifetime. */
  public static final int DEFAULT_REPLAY_CAPACITY = 1_000_000;

  private final Notary notary;
  private final AuthPolicy policy;
  private final Clock clock;
  private final ReplayCache replays;

  public Authenticator(Notary notary, AuthPolicy policy, Clock clock) {
    this(notary, policy, clock, DEFAULT_REPLAY_CAPACITY);
  }

  public Authenticator(Notary notary, AuthPolicy policy, Clock clock, int replayCapacity) {
    this(notary, policy, clock, new ReplayCache(replayCapacity, clock));
  }

  /** Takes a cache that outlives it, so that reloading the keys forgets no credential. */
  public Authenticator(Notary notary, AuthPolicy policy, Clock clock, ReplayCache replays) {
    this.notary = notary;
    this.policy = policy;
    this.clock = clock;
    this.replays = replays;
  }

  /** Verifies, and uses up, the credential of a request for the controller or slurmdbd. */
  public Verification verifyRequest(FrameHead head) throws AuthFailure {
    return verifyRequest(head, policy.slurmUid());
  }

  /** Both steps, for a request that is at hand in one piece. */
  public Caller verifyRequest(Frame request) throws AuthFailure {
    return verifyRequest(request.head()).finish(request.body());
  }

  private Verification verifyRequest(FrameHead head, long receiverUid) throws AuthFailure {
    Opened opened = notary.isPersonal() ? readdressed(open(head), receiverUid) : open(head);
    // Slurm restricts nothing to a gid, and Signer restricts every reply: none comes back in here.
    opened.claims.checkReadableBy(receiverUid, Claims.ANY);
    Verification verification = expectBody(opened, head.header());
    try {
      useUp(opened, opened.claims.uid(), true);
    } catch (AuthFailure refused) {
      throw refused.reason() == Reason.REPLAYED
          ? refused
          : refused.from(expectBody(opened.spent(), head.header()));
    }
    return verification;
  }

  /** Verifies, and uses up, the credential of a request for a node's slurmd. */
  public Verification verifyNodeRequest(FrameHead head) throws AuthFailure {
    return verifyRequest(head, policy.slurmdUid());
  }

  /**
   * Verifies the answer to a request that was sent for {@code caller}. It takes no room in the
   * replay cache, since the request has had its effect and its answer must not fail for lack of it.
   * From 23.02 it may be unsigned.
   */
  public ReplyCheck verifyReply(Caller caller, FrameHead head) throws AuthFailure {
    boolean unsigned = head.auth() instanceof AuthBlock.Absent;
    return new ReplyCheck(
        caller, head.header(), unsigned ? null : expectBody(openFor(caller, head), head.header()));
  }

  /**
   * Verifies, and uses up, a message that a daemon sends unasked to the caller's salloc or srun. A
   * journal that cannot be written does not stop it, or running steps could not end.
   */
  public ReplyCheck verifyCallback(Caller caller, FrameHead head) throws AuthFailure {
    Opened opened = openFor(caller, head);
    Verification verification = expectBody(opened, head.header());
    useUp(opened, caller.uid(), false);
    return new ReplyCheck(caller, head.header(), verification);
  }

  /**
   * The caller for whom {@link Signer#receipt} was made, however long ago. That caller's time is
   * up, so no request can be signed for them but a {@link Signer#followUp}.
   */
  public Caller verifyReceipt(Frame receipt) throws AuthFailure {
    if (receipt.header().type() != Signer.RECEIPT_TYPE) {
      throw new AuthFailure(Reason.PAYLOAD_MISMATCH, "this is a message, and not a receipt");
    }
    Caller caller =
        expectBody(notary.openSpent(receipt.head()), receipt.header()).finish(receipt.body());
    if (caller.payloadKind() != PayloadKind.K12) {
      throw new AuthFailure(Reason.PAYLOAD_MISMATCH, "the receipt holds no hash of its content");
    }
    return caller;
  }

  /**
   * This process, for the gateway's own queries. Take a new one for each, since it expires. Only
   * the controller's user can decode what is signed as it.
   */
  public Caller self() {
    long now = now();
    return new Caller(
        new Claims(
            notary.ownKind(),
            ThisProcess.UID,
            ThisProcess.GID,
            "127.0.0.1",
            now,
            now + Claims.DEFAULT_LIFETIME_SECONDS,
            policy.slurmUid(),
            Claims.ANY,
            "{}"),
        PayloadKind.K12);
  }

  /** Signs with the same keys and clock. */
  public Signer signer() {
    return new Signer(notary, policy, clock);
  }

  /**
   * Whether it serves only the user of this process, and uses up the credentials that it verifies.
   */
  public boolean isPersonal() {
    return notary.isPersonal();
  }

  /** How many credentials the replay cache holds. */
  public long rememberedCredentials() {
    return replays.size();
  }

  private Opened open(FrameHead head) throws AuthFailure {
    long now = now();
    Opened opened = notary.open(head, now);
    // A reply restricted to this "user" would be restricted to nobody.
    if (opened.claims.uid() == Claims.ANY || opened.claims.gid() == Claims.ANY) {
      throw new AuthFailure(Reason.INVALID, "the credential names no user or no group");
    }
    opened.claims.checkLifetime(now);
    return opened;
  }

  /**
   * The commands of a personal gateway take their own user for SlurmUser and SlurmdUser, so that it
   * can read their credentials. What they restrict to that user is meant for the real receiver.
   */
  private static Opened readdressed(Opened opened, long receiverUid) throws AuthFailure {
    Claims claims = opened.claims;
    if (!claims.isOwn()) {
      throw new AuthFailure(
          Reason.UNTRUSTED_SIGNER,
          "this is the personal gateway of uid %d and gid %d, and serves nobody else"
              .formatted(ThisProcess.UID, ThisProcess.GID));
    }
    return claims.restrictedUid() == claims.uid() && claims.restrictedGid() == Claims.ANY
        ? new Opened(
            claims.lasting(claims.issued(), claims.expires(), receiverUid),
            opened.payload,
            opened.replayId)
        : opened;
  }

  private Opened openFor(Caller caller, FrameHead head) throws AuthFailure {
    Opened opened = open(head);
    opened.claims.checkReadableBy(caller.uid(), caller.gid());
    long signer = opened.claims.uid();
    if (!policy.isDaemon(signer) && signer != caller.uid()) {
      throw new AuthFailure(
          Reason.UNTRUSTED_SIGNER,
          "a message for uid %d is signed by uid %d, which is not root, SlurmUser or SlurmdUser"
              .formatted(caller.uid(), signer));
    }
    return opened;
  }

  private Verification expectBody(Opened opened, Header header) throws AuthFailure {
    long uid = opened.claims.uid();
    PayloadKind kind =
        PayloadKind.of(opened.payload)
            .orElseThrow(
                () ->
                    new AuthFailure(
                        Reason.PAYLOAD_MISMATCH,
                        "the credential of uid %d was not made for a message".formatted(uid)));
    if (policy.blocks(kind)) {
      throw new AuthFailure(
          Reason.PAYLOAD_BLOCKED,
          "the credential of uid %d (Slurm %s) holds no hash of its message, and the cluster sets %s"
              .formatted(
                  uid,
                  header.release(),
                  kind == PayloadKind.EMPTY ? "block_null_hash" : "block_zero_hash"));
    }
    return new Verification(new Caller(opened.claims, kind), opened.payload, header);
  }

  private void useUp(Opened opened, long chargedUid, boolean mustJournal) throws AuthFailure {
    if (opened.replayId != null) {
      replays.checkRemembered(opened.claims.issued());
      replays.admit(opened.replayId, chargedUid, opened.claims.expires(), mustJournal);
    }
  }

  private long now() {
    return clock.instant().getEpochSecond();
  }
}
