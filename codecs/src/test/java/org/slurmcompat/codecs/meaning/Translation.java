package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** Sends one message through the shipped plan of a pair of releases. */
record Translation(String message) {
  static final long NO_VAL = 0xfffffffeL;
  static final Sender SENDER = new Sender(1001, 2001);

  Struct cross(String source, String target, Struct body) {
    Release from = Release.parse(source);
    Release to = Release.parse(target);
    Direction direction =
        new Direction(from, to, Layouts.shipped().message(message, from).orElseThrow().isRequest());
    byte[] translated =
        Plans.of(message, direction)
            .translate(new Message(message, body).encode(from), SENDER)
            .toByteArray();
    return Message.decode(message, to, translated).body();
  }
}
