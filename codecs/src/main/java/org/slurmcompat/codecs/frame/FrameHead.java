package org.slurmcompat.codecs.frame;

import java.nio.ByteBuffer;
import java.util.Optional;

/** All that comes before the body: enough to verify the sender before a body is accepted. */
public record FrameHead(Header header, AuthBlock auth) {
  /** The most that the length, the header and the auth block may take together, in bytes. */
  public static final int MAX_LENGTH = 64 * 1024;

  public FrameHead {
    if (header.hasAuthBlock() == (auth instanceof AuthBlock.Absent)) {
      throw new IllegalArgumentException("the header's flags disagree with the auth block");
    }
  }

  /**
   * Reads the head from the first bytes of a frame, which start with the length. On success the
   * buffer's position is the body's first byte, and exactly {@code header().bodyLength()} bytes of
   * the frame remain. Otherwise the position is unchanged.
   *
   * @return empty if more bytes are needed, which is never so with {@link #MAX_LENGTH} at hand
   * @throws UnknownProtocol if the version is that of no known release
   * @throws org.slurmcompat.codecs.MalformedMessage if no further bytes could make this a frame
   */
  public static Optional<FrameHead> parse(ByteBuffer firstBytes) {
    return HeadReader.read(firstBytes);
  }

  /** The frame's length, header and auth block, to be followed by the body. */
  public byte[] encode() {
    return HeadWriter.write(this);
  }
}
