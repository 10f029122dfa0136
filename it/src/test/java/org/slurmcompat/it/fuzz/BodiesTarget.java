package org.slurmcompat.it.fuzz;

import static org.slurmcompat.it.fuzz.Target.require;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.matrix.Release;

/**
 * The decoder, the plans and the meanings. An input is a message type of two bytes, a byte each for
 * the source and the target release, and a body.
 */
final class BodiesTarget implements Target {
  private static final int START = 4;
  private static final Release[] RELEASES = Release.values();
  private static final Layouts LAYOUTS = Layouts.shipped();

  @Override
  public List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (Recorded.Sent sent : Recorded.oneOfEachKind(8000)) {
      Frame frame = sent.frame();
      int from = List.of(RELEASES).indexOf(frame.header().release());
      seeds.add(
          ByteBuffer.allocate(START + frame.body().length)
              .putShort((short) frame.header().type())
              .put((byte) from)
              .put((byte) (RELEASES.length - 1 - from))
              .put(frame.body())
              .array());
    }
    return seeds;
  }

  @Override
  public void run(byte[] input) {
    if (input.length < START) {
      return;
    }
    Release from = RELEASES[Math.floorMod(input[2], RELEASES.length)];
    Release to = RELEASES[Math.floorMod(input[3], RELEASES.length)];
    LAYOUTS
        .message(Short.toUnsignedInt(ByteBuffer.wrap(input).getShort()), from)
        .filter(message -> LAYOUTS.message(message.name(), to).isPresent())
        .ifPresent(
            message ->
                cross(
                    message.name(),
                    new Direction(from, to, message.isRequest()),
                    Arrays.copyOfRange(input, START, input.length)));
  }

  private static void cross(String name, Direction direction, byte[] body) {
    boolean isWellFormed = decodes(name, direction.from(), body);
    byte[] translated;
    try {
      translated = Plans.of(name, direction).translate(body, new Sender(1001, 1001)).toByteArray();
    } catch (MalformedMessage | Refusal refused) {
      return;
    }
    require(
        !isWellFormed || decodes(name, direction.to(), translated),
        "%s, %s: a good body translates to a good body".formatted(name, direction));
  }

  private static boolean decodes(String name, Release release, byte[] body) {
    Message message;
    try {
      message = Message.decode(name, release, body);
    } catch (MalformedMessage refused) {
      return false;
    }
    require(
        Arrays.equals(message.encode(release), body),
        "%s of %s encodes to the same bytes".formatted(name, release));
    return true;
  }
}
