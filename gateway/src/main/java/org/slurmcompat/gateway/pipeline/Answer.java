package org.slurmcompat.gateway.pipeline;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.ReplyCheck;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Futures;

/** A daemon's reply, whose hash may still be in the making. Nothing comes out before it is good. */
public final class Answer {
  private final Header header;
  private final Body body;
  private final @Nullable ReplyCheck check;
  private final CompletableFuture<?> verified;
  private final Executor worker;

  Answer(
      Header header,
      byte[] body,
      @Nullable ReplyCheck check,
      CompletableFuture<?> verified,
      Executor worker) {
    this.header = header;
    this.body = Body.of(header, body);
    this.check = check;
    this.verified = verified;
    this.worker = worker;
  }

  /** A reply of slurmdbd, whose framing has no credential. */
  public static Answer unsigned(Header header, byte[] body, Executor worker) {
    return new Answer(header, body, null, Futures.done(), worker);
  }

  public Header header() {
    return header;
  }

  public String type() {
    return body.type();
  }

  @Nullable ReplyCheck check() {
    return check;
  }

  /** Works on the body while it is being verified. A bad hash outranks what the work made of it. */
  public <T> CompletableFuture<T> map(Futures.Step<Body, T> work) {
    CompletableFuture<T> result =
        CompletableFuture.completedFuture(body).thenApplyAsync(Futures.checked(work), worker);
    return verified.thenCompose(unused -> result);
  }

  public CompletableFuture<Message> message() {
    return map(Body::decode);
  }

  /** Whether this is a verified return code with one of these names. */
  public boolean isReturnCode(String... names) {
    return returnCode()
        .flatMap(number -> Layouts.shipped().table("ErrorCode").value(number, header().release()))
        .filter(code -> List.of(names).contains(code.name()))
        .isPresent();
  }

  public boolean isSignedBy(long uid) {
    return check != null && check.isSignedBy(uid);
  }

  public boolean isSuccess() {
    return returnCode().equals(Optional.of(0L));
  }

  private Optional<Long> returnCode() {
    boolean isOne =
        verified.isDone()
            && !verified.isCompletedExceptionally()
            && header().type() == Header.Returned.RESPONSE_SLURM_RC
            && body.size() == Integer.BYTES;
    return isOne ? Optional.of(Integer.toUnsignedLong(body.bytes().getInt())) : Optional.empty();
  }

  public boolean isDetour() {
    return type().equals("RESPONSE_SLURM_REROUTE_MSG");
  }

  public boolean saysStandby() {
    return isReturnCode("ESLURM_IN_STANDBY_MODE", "ESLURM_IN_STANDBY_USE_BACKUP");
  }
}
