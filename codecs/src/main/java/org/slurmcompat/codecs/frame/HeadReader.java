package org.slurmcompat.codecs.frame;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.InetSocketAddress;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.frame.Header.Forward;
import org.slurmcompat.codecs.frame.Header.Returned;
import org.slurmcompat.matrix.Release;

/** Reads one frame's head, checking every length before it is used. */
final class HeadReader {
  private final ByteBuffer in;
  private long frameEnd = Integer.BYTES;

  private HeadReader(ByteBuffer in) {
    this.in = in;
  }

  static Optional<FrameHead> read(ByteBuffer source) {
    HeadReader reader = new HeadReader(source.slice());
    try {
      FrameHead head = reader.head();
      source.position(source.position() + reader.in.position());
      return Optional.of(head);
    } catch (BufferUnderflowException moreToCome) {
      return Optional.empty();
    }
  }

  private FrameHead head() {
    long length = u32();
    if (length == HttpReply.AS_LENGTH) {
      throw new HttpReply();
    }
    if (length > Frame.MAX_LENGTH) {
      throw new MalformedMessage(
          "a frame of %d bytes is above Slurm's limit of 1 GiB".formatted(length));
    }
    frameEnd += length;
    Header header = header();
    AuthBlock auth = header.hasAuthBlock() ? authBlock() : AuthBlock.ABSENT;
    long rest = frameEnd - in.position();
    if (rest != header.bodyLength()) {
      throw new MalformedMessage(
          "the header announces a body of %d bytes, but the frame has room for %d"
              .formatted(Integer.toUnsignedLong(header.bodyLength()), rest));
    }
    return new FrameHead(header, auth);
  }

  private Header header() {
    int protocol = u16();
    Release release = Release.ofProtocol(protocol).orElseThrow(() -> new UnknownProtocol(protocol));
    int flags = u16();
    int messageIndex = release.isBefore(Release.V22_05) ? u16() : 0;
    int type = u16();
    int bodyLength = i32();
    Forward forward = forward(release, flags);
    List<Returned> returned = returned();
    return new Header(
        release, flags, messageIndex, type, bodyLength, forward, returned, origin(release));
  }

  private @Nullable Forward forward(Release release, int flags) {
    int count = u16();
    if (count == 0) {
      return null;
    }
    String nodes = string();
    int timeout = i32();
    int treeWidth = u16();
    boolean packed = release.isAtLeast(Release.V23_11) && (flags & Header.PACKED_ADDRESSES) != 0;
    String addresses = packed ? string() : null;
    int treeDepth = release.isAtLeast(Release.V24_11) ? u16() : 0;
    return new Forward(count, nodes, timeout, treeWidth, addresses, treeDepth);
  }

  private List<Returned> returned() {
    List<Returned> answers = new ArrayList<>();
    for (int left = u16(); left > 0; left--) {
      int error = i32();
      int type = u16();
      // An answer has no length of its own, so only return codes can be read here.
      boolean hasText = type == Returned.RESPONSE_SLURM_RC_MSG;
      boolean hasCode = hasText || type == Returned.RESPONSE_SLURM_RC;
      if (!hasCode && type != Returned.RESPONSE_FORWARD_FAILED) {
        throw new MalformedMessage(
            "a forwarded answer of message type %d is not supported".formatted(type));
      }
      String node = string();
      answers.add(new Returned(error, type, node, hasCode ? i32() : 0, hasText ? string() : null));
    }
    return answers;
  }

  private @Nullable InetSocketAddress origin(Release release) {
    if (release.isBefore(Release.V20_11)) {
      int address = i32();
      int port = u16();
      return address == 0 && port == 0 ? null : Origins.ipv4(address, port);
    }
    int family = u16();
    return switch (family) {
      case Origins.UNSET -> null;
      case Origins.IPV4 -> Origins.ipv4(Integer.reverseBytes(i32()), Origins.swapPort(u16()));
      case Origins.IPV6 -> Origins.ipv6(bytes(u32()), Origins.swapPort(u16()));
      default -> throw new MalformedMessage("unknown address family " + family);
    };
  }

  private AuthBlock authBlock() {
    int plugin = i32();
    return switch (plugin) {
      case AuthBlock.None.PLUGIN_ID -> new AuthBlock.None(u32(), u32(), string());
      case AuthBlock.Munge.PLUGIN_ID -> new AuthBlock.Munge(string());
      case AuthBlock.Jwt.PLUGIN_ID -> new AuthBlock.Jwt(string(), string());
      case AuthBlock.Slurm.PLUGIN_ID -> new AuthBlock.Slurm(string());
      default ->
          throw new MalformedMessage("unknown auth plugin " + Integer.toUnsignedString(plugin));
    };
  }

  /** Latin-1, because it gives every byte back unchanged. */
  private @Nullable String string() {
    byte[] text = bytes(u32());
    if (text.length == 0) {
      return null;
    }
    if (text[text.length - 1] != 0) {
      throw new MalformedMessage("a string before the body lacks its final NUL");
    }
    return new String(text, 0, text.length - 1, ISO_8859_1);
  }

  private byte[] bytes(long count) {
    need(count);
    byte[] bytes = new byte[(int) count];
    in.get(bytes);
    return bytes;
  }

  private int u16() {
    need(Short.BYTES);
    return Short.toUnsignedInt(in.getShort());
  }

  private int i32() {
    need(Integer.BYTES);
    return in.getInt();
  }

  private long u32() {
    return Integer.toUnsignedLong(i32());
  }

  private void need(long count) {
    long end = in.position() + count;
    if (end > frameEnd) {
      throw new MalformedMessage(
          "the field at byte %d runs past the end of the frame".formatted(in.position()));
    }
    if (end > FrameHead.MAX_LENGTH) {
      throw new MalformedMessage("the header and the auth block are above the limit of 64 KiB");
    }
    if (end > in.limit()) {
      throw new BufferUnderflowException();
    }
  }
}
