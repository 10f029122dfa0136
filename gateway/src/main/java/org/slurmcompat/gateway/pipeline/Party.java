package org.slurmcompat.gateway.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.AuthKind;
import org.slurmcompat.codecs.auth.Caller;
import org.slurmcompat.codecs.auth.ReplyCheck;
import org.slurmcompat.codecs.auth.Signer;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.steps.CredentialForm;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/**
 * Whom the gateway acts for, and the stage that signs: nothing else in the daemon calls the signer.
 *
 * @param release what the party's command speaks
 * @param caller null under auth/jwt, where the party's token goes on and nothing is signed
 * @param token what the party presented
 */
public record Party(
    Site site, Release release, Sender sender, @Nullable Caller caller, AuthBlock token) {
  static Party of(Site site, Release release, Caller caller) {
    Sender sender = site.sender(new Sender(caller.uid(), caller.gid()));
    return new Party(site, release, sender, caller, AuthBlock.ABSENT);
  }

  /** The gateway itself, for one query of its own. */
  public static Party self(Site site, Release release) {
    return of(site, release, site.authenticator().self());
  }

  /** Whoever holds this token, for which only a daemon can answer. */
  public static Party holding(Site site, FrameHead head, Sender named) {
    return new Party(site, head.header().release(), site.sender(named), null, head.auth());
  }

  /** The party for whom an earlier process made this {@link #receipt}. */
  public static Party ofReceipt(Site site, Release release, Frame receipt) throws AuthFailure {
    return of(site, release, site.authenticator().verifyReceipt(receipt));
  }

  public long uid() {
    return sender.uid();
  }

  /** The same party under the keys and settings of a later moment. */
  public Party at(Site now) {
    return new Party(now, release, sender, caller, token);
  }

  /** False where the gateway has had munged decode it, or where only this user could. */
  public boolean canPassOwnCredential() {
    return caller == null || !site.isPersonal();
  }

  /** For a request that goes on to a daemon. */
  public Signature onRequest() {
    Caller known = caller;
    return (header, body) ->
        known == null ? new FrameHead(header, token) : signer().request(known, header, body);
  }

  /** For one that goes on to a node, which takes only the site's AuthType. */
  public Signature onNodeRequest() {
    Caller known = caller;
    return known == null
        ? onRequest()
        : (header, body) -> signer().nodeRequest(known, header, body);
  }

  /**
   * How the party's command spells a step's credential: one that lacks auth/slurm, as MUNGE does.
   */
  public CredentialForm credentialForm() {
    boolean usesStandIn =
        site.isPersonal()
            && site.config().usesAuthSlurm()
            && caller != null
            && caller.authKind() == AuthKind.MUNGE;
    return release.isBefore(Release.V23_11) || usesStandIn
        ? CredentialForm.RECORD
        : site.credentialForm();
  }

  /** For the reply to the party's request. */
  public Signature onReply() {
    Caller known = caller;
    return (header, body) -> known == null ? unsigned(header) : signer().reply(known, header, body);
  }

  /** For a reply whose body goes on unchanged, and need not be hashed again. */
  public Outgoing passOn(Answer answer, Body body) throws AuthFailure {
    ReplyCheck check = answer.check();
    return new Outgoing(
        check == null ? unsigned(answer.header()) : signer().passedOn(check), body.bytes());
  }

  /** For a message to one of the party's own processes. */
  public Signature onCallback() {
    return (header, body) -> signer().callback(requireNonNull(caller), header, body);
  }

  /** For the party's answer to this callback. */
  Signature onAnswerTo(ReplyCheck callback) {
    return (header, body) -> signer().answer(callback, header, body);
  }

  /** For a request by which the gateway cleans up after the party's command. */
  public Signature onFollowUp() {
    return (header, body) -> signer().followUp(requireNonNull(caller), header, body);
  }

  /** For the refusal of a sender who is not known. Empty if only a signed one would be read. */
  static Optional<Outgoing> toStranger(FrameHead asked, Body refusal) {
    return Signer.unsignedReply(asked, refusal.header())
        .map(head -> new Outgoing(head, refusal.bytes()));
  }

  public Frame receipt(byte[] content) throws AuthFailure {
    return signer().receipt(requireNonNull(caller), content);
  }

  /** Null under auth/jwt, whose replies nobody signs. */
  @Nullable ReplyCheck verifyReply(FrameHead head) throws AuthFailure {
    return caller == null ? null : site.authenticator().verifyReply(caller, head);
  }

  private FrameHead unsigned(Header header) {
    return Signer.unsignedReply(new FrameHead(Header.of(release, 0, 0), token), header)
        .orElseThrow();
  }

  private Signer signer() {
    return site.authenticator().signer();
  }
}
