package org.slurmcompat.it.fuzz;

import static org.slurmcompat.it.fuzz.Target.require;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.recording.RecordedFrame;

/** The length, header and auth block of a message, and the blanking of its credentials. */
final class FramesTarget implements Target {
  @Override
  public List<byte[]> seeds() throws IOException {
    return Recorded.oneOfEachKind(300).stream().map(sent -> sent.wire().bytes()).toList();
  }

  @Override
  public void run(byte[] input) {
    require(RecordedFrame.of(input).bytes().length == input.length, "blanking keeps the length");
    try {
      if (AccountingFrame.begins(input)) {
        accounting(input);
      } else {
        ordinary(input);
      }
    } catch (MalformedMessage refused) {
      require(refused.getMessage() != null, "a refusal has a cause");
    }
  }

  private static void ordinary(byte[] input) {
    Frame frame = Frame.decode(input);
    require(Arrays.equals(frame.encode(), input), "a frame encodes to the same bytes");
    int headLength = input.length - frame.body().length;
    try {
      for (int length : new int[] {headLength / 2, headLength - 1}) {
        require(
            FrameHead.parse(ByteBuffer.wrap(input, 0, length)).isEmpty(),
            "part of a head asks for more");
      }
      require(
          FrameHead.parse(ByteBuffer.wrap(input, 0, headLength)).equals(Optional.of(frame.head())),
          "a head needs no body");
    } catch (MalformedMessage e) {
      throw new AssertionError("the start of a good frame is refused", e);
    }
  }

  private static void accounting(byte[] input) {
    AccountingFrame frame = AccountingFrame.decode(input);
    if (frame.type() == AccountingFrame.OPENING) {
      frame = AccountingFrame.opening(frame.signed());
    }
    require(Arrays.equals(frame.encode(), input), "a frame encodes to the same bytes");
  }
}
