package org.slurmcompat.gateway.pipeline;

import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.matrix.Release;

/** The stage that puts a message into another release. A request may lose nothing unasked. */
public final class Translation {
  private Translation() {}

  public static Body of(Body body, Release to, Sender sender) {
    Release from = body.release();
    if (from == to) {
      return body;
    }
    Layouts layouts = Layouts.shipped();
    MessageLayout layout =
        layouts
            .message(body.type(), from)
            .orElseThrow(
                () ->
                    new Refusal(
                        "the gateway does not translate %s from Slurm %s to %s"
                            .formatted(body.type(), from, to)));
    Direction direction = new Direction(from, to, layout.isRequest());
    if (layouts.message(body.type(), to).isEmpty()) {
      throw lacking(layout, direction);
    }
    return new Body(
        body.type(),
        to,
        Plans.of(body.type(), direction).translate(body.array(), sender).asByteBuffer());
  }

  /** The same, for work on values. The result shares nothing with the message. */
  public static Message of(Message message, Release from, Release to, Sender sender) {
    return of(Body.of(message, from), to, sender).decode();
  }

  /** For a daemon's answer to a client, which can carry a text for the user. */
  static Body ofAnswer(Body answer, Release client, Sender sender) {
    return ForeignError.named(answer, of(answer, client, sender));
  }

  /** Refuses a listed message that the other release lacks. */
  static Refusal lacking(MessageLayout layout, Direction direction) {
    String type = layout.name();
    String what =
        layout.route() == Route.SLURMDBD
            ? layout.commands()
            : "%s (%s)".formatted(layout.commands(), type);
    return direction.lacking(
        layout.commands().isEmpty() ? type : what,
        release -> Layouts.shipped().message(type, release).isPresent());
  }
}
