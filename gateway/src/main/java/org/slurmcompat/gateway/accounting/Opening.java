package org.slurmcompat.gateway.accounting;

import static org.slurmcompat.gateway.request.ClientConnection.TOKEN_USERS;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.Caller;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.meaning.AccountTree;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/**
 * A client's first message, verified. Its credential stands for the whole connection.
 *
 * @param caller null under auth/jwt, whose tokens only slurmdbd can verify
 */
record Opening(Site site, Frame frame, @Nullable Caller caller) {
  static final String TYPE = "REQUEST_PERSIST_INIT";

  private static final int FLAGS = Header.GLOBAL_AUTH_KEY | Header.DBD_CONNECTION;

  static Opening verify(Site site, Frame frame) throws AuthFailure {
    // Without the flag it would be checked against the controller's key, which slurmdbd may lack.
    if (frame.header().type() != AccountingFrame.OPENING
        || (frame.header().flags() & FLAGS) != FLAGS) {
      throw new MalformedMessage("the first message does not open a connection to slurmdbd");
    }
    boolean isToken = frame.auth() instanceof AuthBlock.Jwt && site.acceptsTokens();
    return new Opening(site, frame, isToken ? null : site.authenticator().verifyRequest(frame));
  }

  /** slurmdbd would record the gateway's host as a controller's, and commit without being asked. */
  void requireCommand() {
    if (body().number("port") != 0) {
      throw new Refusal("the gateway serves commands; a controller must reach slurmdbd itself");
    }
  }

  Release release() {
    return frame.header().release();
  }

  long uid() {
    return caller == null ? TOKEN_USERS : caller.uid();
  }

  Sender sender(AccountTree accounts) {
    return new Sender(uid(), caller == null ? TOKEN_USERS : caller.gid(), accounts, Uids::of);
  }

  /** The same opening in another release, signed as the caller. */
  AccountingFrame in(Release spoken) throws AuthFailure {
    byte[] body = new Message(TYPE, body().set("version", spoken.protocol())).encode(spoken);
    Header header = Header.of(spoken, AccountingFrame.OPENING, body.length).withFlags(FLAGS);
    FrameHead head =
        caller == null
            ? new FrameHead(header, frame.auth())
            : site.authenticator().signer().request(caller, header, ByteBuffer.wrap(body));
    return AccountingFrame.opening(new Frame(head, body));
  }

  private Struct body() {
    return Message.decode(TYPE, release(), frame.body()).body();
  }
}
