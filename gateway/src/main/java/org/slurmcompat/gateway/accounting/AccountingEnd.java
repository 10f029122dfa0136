package org.slurmcompat.gateway.accounting;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.meaning.AccountedOwner;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.FarEnd;
import org.slurmcompat.matrix.Release;

/**
 * slurmdbd for one request of a session. Only the session's opening was signed.
 *
 * @param blocking for translations that look up users
 */
record AccountingEnd(
    Transport transport, Executor blocking, Daemon daemon, Release client, Budget.Account memory)
    implements FarEnd {
  @Override
  public Release release() {
    return daemon.spoken();
  }

  @Override
  public CompletableFuture<Answer> send(Body body) {
    return daemon.ask(body, this::admit).thenApply(this::answer);
  }

  private CompletableFuture<?> admit(int type, int bodyLength) {
    return client == release() ? memory.reserve(bodyLength) : memory.reserveToTranslate(bodyLength);
  }

  private Answer answer(AccountingFrame reply) {
    Header header = daemon.headerOf(reply);
    String type = Body.typeOf(header);
    if (Layouts.shipped().message(type, client).isEmpty()) {
      throw new MalformedMessage("slurmdbd answered with " + type);
    }
    boolean mayBlock =
        type.equals("DBD_GOT_JOBS") && AccountedOwner.looksUpNames(release(), client);
    return Answer.unsigned(
        header, reply.body(), mayBlock ? blocking : transport.forBytes(header.bodyLength()));
  }
}
