package org.slurmcompat.gateway.record;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.recording.RecordedFrame;
import org.slurmcompat.codecs.recording.Recording.Exchange;

/** Every byte of one connection, credentials included. */
public final class Traffic {
  private final byte[] sent;
  private final byte[] answered;

  public Traffic(byte[] sent, byte[] answered) {
    this.sent = sent;
    this.answered = answered;
  }

  /** What the side that connected wrote. */
  public byte[] sent() {
    return sent;
  }

  public byte[] answered() {
    return answered;
  }

  /**
   * Cuts both directions into frames and pairs them in order.
   *
   * @param recorded makes a frame fit to keep, as {@code RecordedFrame::of} does
   */
  public List<Exchange> exchanges(Function<byte[], RecordedFrame> recorded) {
    List<byte[]> requests = frames(sent);
    List<byte[]> replies = frames(answered);
    // Commands and slurmdbd part without waiting, so a last length may come without its message.
    if (AccountingFrame.begins(sent)) {
      requests.removeIf(frame -> frame.length == Integer.BYTES);
      replies.removeIf(frame -> frame.length == Integer.BYTES);
    }
    List<Exchange> exchanges = new ArrayList<>();
    for (int i = 0; i < Math.max(requests.size(), replies.size()); i++) {
      exchanges.add(
          new Exchange(
              recorded.apply(i < requests.size() ? requests.get(i) : new byte[0]),
              i < replies.size() ? recorded.apply(replies.get(i)) : null));
    }
    return exchanges;
  }

  /** Where a length is cut off, zero or untrue, all that remains is the last frame. */
  private static List<byte[]> frames(byte[] stream) {
    List<byte[]> frames = new ArrayList<>();
    ByteBuffer in = ByteBuffer.wrap(stream);
    while (in.hasRemaining()) {
      int room = in.remaining() - Integer.BYTES;
      int length = room < 0 ? 0 : in.getInt(in.position());
      byte[] frame = new byte[Integer.BYTES + (length > 0 && length <= room ? length : room)];
      in.get(frame);
      frames.add(frame);
    }
    return frames;
  }
}
