package org.slurmcompat.gateway.pipeline;

import java.util.Locale;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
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
public record Rejection(Blame blame, String slurmError, String text, String summary) {
  /** What stood in the way. */
  public enum Blame {
    REQUEST,
    FAR_END,
    GATEWAY,
    /** The gateway too, by an exception that nobody foresaw. */
    BUG
  }

  private Rejection(Blame blame, String slurmError, String text) {
    this(blame, slurmError, text, text);
  }

  public static Rejection of(Throwable thrown) {
    Throwable cause = Futures.cause(thrown);
    String text = String.valueOf(cause.getMessage());
    if (cause instanceof Refusal) {
      return new Rejection(Blame.REQUEST, "ESLURM_NOT_SUPPORTED", text);
    }
    if (cause instanceof Failure failure) {
      Blame blame =
          switch (failure.kind()) {
            case FAULT -> Blame.GATEWAY;
            case TOO_LARGE -> Blame.REQUEST;
            default -> Blame.FAR_END;
          };
      return new Rejection(blame, failure.kind().slurmError(), text);
    }
    if (cause instanceof AuthFailure failure) {
      String error = failure.reason().slurmError();
      String reason = failure.reason().name().toLowerCase(Locale.ROOT).replace('_', ' ');
      return failure.reason() == AuthFailure.Reason.UNAVAILABLE
          ? new Rejection(Blame.GATEWAY, error, text)
          : new Rejection(Blame.REQUEST, error, text, "authentication: " + reason);
    }
    if (cause instanceof MalformedMessage) {
      return new Rejection(
          Blame.REQUEST,
          "ESLURM_PROTOCOL_INCOMPLETE_PACKET",
          "malformed message: " + text,
          "malformed message");
    }
    // The exception's own text could quote a script or an environment.
    return new Rejection(
        Blame.BUG,
        Failure.Kind.CLOSED.slurmError(),
        "a fault in the gateway (%s)".formatted(cause.getClass().getName()));
  }

  /**
   * The error's number for a client. Slurm has words of its own for each daemon that is not
   * reached.
   */
  public long code(Release client, Route route) {
    Table errors = Layouts.shipped().table("ErrorCode");
    boolean isKnown = errors.entry(slurmError, client).isPresent();
    if (isKnown && (blame == Blame.REQUEST || route == Route.CONTROLLER)) {
      return errors.number(slurmError, client);
    }
    return errors.number(
        switch (route) {
          case SLURMDBD -> "ESLURM_DB_CONNECTION";
          case NODE -> "SLURM_COMMUNICATIONS_CONNECTION_ERROR";
          default -> Failure.Kind.UNREACHABLE.slurmError();
        },
        client);
  }

  /** The reply that makes a client print the text, then its own words for the error. */
  public Message message(Release client, Route route) {
    return new Message(
        "RESPONSE_SLURM_RC_MSG",
        new Struct().set("return_code", code(client, route)).set("text", text));
  }

  /** A reply with no text. */
  public static Message returnCode(long code) {
    return new Message("RESPONSE_SLURM_RC", new Struct().set("return_code", code));
  }
}
