package org.slurmcompat.codecs.frame;

import java.nio.ByteBuffer;
import org.slurmcompat.codecs.MalformedMessage;

/** One whole message. The body is shared and not copied, since it may be many megabytes. */
public final class Frame {
  /** Slurm's own limit on what follows the length field, in bytes. */
  public static final int MAX_LENGTH = 1 << 30;

  private final FrameHead head;
  private final byte[] body;

  public Frame(FrameHead head, byte[] body) {
    if (head.header().bodyLength() != body.length) {
      throw new MalformedMessage(
          "the header announces a body of %d bytes, but there are %d"
              .formatted(head.header().bodyLength(), body.length));
    }
    this.head = head;
    this.body = body;
  }

  public Frame(Header header, AuthBlock auth, byte[] body) {
    this(new FrameHead(header, auth), body);
  }

  /** Reads exactly one frame, length field included. {@link #encode} gives the same bytes back. */
  public static Frame decode(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    FrameHead head =
        FrameHead.parse(buffer)
            .orElseThrow(
                () ->
                    new MalformedMessage(
                        "the frame is cut off after %d bytes".formatted(bytes.length)));
    byte[] body = new byte[buffer.remaining()];
    buffer.get(body);
    return new Frame(head, body);
  }

  public byte[] encode() {
    byte[] start = head.encode();
    return ByteBuffer.allocate(start.length + body.length).put(start).put(body).array();
  }

  public FrameHead head() {
    return head;
  }

  public Header header() {
    return head.header();
  }

  public AuthBlock auth() {
    return head.auth();
  }

  public byte[] body() {
    return body;
  }

  @Override
  public String toString() {
    return head.toString();
  }
}
