package org.slurmcompat.gateway.request;

import java.util.Arrays;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.matrix.Release;

/**
 * Why a request was not served, in the forms that its readers need.
 *
 * @param slurmError the name of the error code that the client gets
 * @param text for the user and the log
 * @param summary for any user of this host: it names no uid
 */
public record Rejection(String slurmError, String text, String summary) {
  private static final Logger LOG = LoggerFactory.getLogger(Rejection.class);

  private Rejection(String slurmError, String text) {
    this(slurmError, text, text);
  }

  public static Rejection of(Throwable thrown) {
    Throwable cause = Futures.cause(thrown);
    String text = String.valueOf(cause.getMessage());
    if (cause instanceof Refusal) {
      return new Rejection("ESLURM_NOT_SUPPORTED", text);
    }
    if (cause instanceof Failure failure) {
      return new Rejection(failure.kind().slurmError(), text);
    }
    if (cause instanceof AuthFailure failure) {
      String reason = failure.reason().name().toLowerCase(Locale.ROOT).replace('_', ' ');
      return new Rejection(failure.reason().slurmError(), text, "authentication: " + reason);
    }
    if (cause instanceof MalformedMessage) {
      return new Rejection(
          "ESLURM_PROTOCOL_INCOMPLETE_PACKET", "malformed message: " + text, "malformed message");
    }
    // The exception's own text could quote a script or an environment.
    String fault = "a fault in the gateway (%s)".formatted(cause.getClass().getName());
    LOG.error("{} at {}", fault, Arrays.stream(cause.getStackTrace()).limit(8).toList());
    return new Rejection(Failure.Kind.CLOSED.slurmError(), fault);
  }

  /** The reply that makes a client print the text, then its own words for the error. */
  public Message message(Release client) {
    Table errors = Layouts.shipped().table("ErrorCode");
    String error =
        errors.entry(slurmError, client).isPresent()
            ? slurmError
            : Failure.Kind.UNREACHABLE.slurmError();
    return new Message(
        "RESPONSE_SLURM_RC_MSG",
        new Struct().set("return_code", errors.number(error, client)).set("text", text));
  }
}
