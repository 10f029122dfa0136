package org.slurmcompat.codecs.frame;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.frame.Header.Forward;
import org.slurmcompat.codecs.frame.Header.Returned;
import org.slurmcompat.matrix.Release;

/** Writes what {@link HeadReader} reads. */
final class HeadWriter {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream(256);

  private HeadWriter() {}

  static byte[] write(FrameHead head) {
    HeadWriter writer = new HeadWriter();
    writer.i32(0);
    writer.header(head.header());
    writer.authBlock(head.auth());
    byte[] bytes = writer.out.toByteArray();
    long length = bytes.length - Integer.BYTES + Integer.toUnsignedLong(head.header().bodyLength());
    if (length > Frame.MAX_LENGTH) {
      throw new MalformedMessage(
          "a frame of %d bytes is above Slurm's limit of 1 GiB".formatted(length));
    }
    ByteBuffer.wrap(bytes).putInt((int) length);
    return bytes;
  }

  private void header(Header header) {
    Release release = header.release();
    u16(release.protocol());
    u16(header.flags());
    if (release.isBefore(Release.V22_05)) {
      u16(header.messageIndex());
    }
    u16(header.type());
    i32(header.bodyLength());
    forward(header.forward(), release, header.flags());
    u16(header.returnCount());
    header.returned().forEach(this::returned);
    origin(header.origin(), release);
  }

  private void forward(@Nullable Forward forward, Release release, int flags) {
    if (forward == null || forward.count() == 0) {
      u16(0);
      return;
    }
    u16(forward.count());
    string(forward.nodes());
    i32(forward.timeoutMillis());
    u16(forward.treeWidth());
    if (release.isAtLeast(Release.V23_11) && (flags & Header.PACKED_ADDRESSES) != 0) {
      string(forward.addresses());
    }
    if (release.isAtLeast(Release.V24_11)) {
      u16(forward.treeDepth());
    }
  }

  private void returned(Returned answer) {
    i32(answer.error());
    u16(answer.type());
    string(answer.node());
    if (answer.type() != Returned.RESPONSE_FORWARD_FAILED) {
      i32(answer.returnCode());
    }
    if (answer.type() == Returned.RESPONSE_SLURM_RC_MSG) {
      string(answer.text());
    }
  }

  private void origin(@Nullable InetSocketAddress origin, Release release) {
    if (release.isBefore(Release.V20_11)) {
      i32(origin == null ? 0 : ipv4(origin));
      u16(origin == null ? 0 : origin.getPort());
    } else if (origin == null) {
      u16(Origins.UNSET);
    } else if (origin.getAddress() instanceof Inet4Address) {
      u16(Origins.IPV4);
      i32(Integer.reverseBytes(ipv4(origin)));
      u16(Origins.swapPort(origin.getPort()));
    } else {
      byte[] address = origin.getAddress().getAddress();
      u16(Origins.IPV6);
      i32(address.length);
      out.writeBytes(address);
      u16(Origins.swapPort(origin.getPort()));
    }
  }

  private static int ipv4(InetSocketAddress origin) {
    if (!(origin.getAddress() instanceof Inet4Address address)) {
      throw new MalformedMessage("Slurm before 20.11 cannot name an IPv6 origin");
    }
    return ByteBuffer.wrap(address.getAddress()).getInt();
  }

  private void authBlock(AuthBlock auth) {
    if (auth instanceof AuthBlock.None none) {
      i32(AuthBlock.None.PLUGIN_ID);
      i32((int) none.uid());
      i32((int) none.gid());
      string(none.host());
    } else if (auth instanceof AuthBlock.Munge munge) {
      i32(AuthBlock.Munge.PLUGIN_ID);
      string(munge.credential());
    } else if (auth instanceof AuthBlock.Jwt jwt) {
      i32(AuthBlock.Jwt.PLUGIN_ID);
      string(jwt.token());
      string(jwt.userName());
    } else if (auth instanceof AuthBlock.Slurm slurm) {
      i32(AuthBlock.Slurm.PLUGIN_ID);
      string(slurm.token());
    }
  }

  private void string(@Nullable String text) {
    byte[] bytes = text == null ? new byte[0] : (text + '\0').getBytes(ISO_8859_1);
    i32(bytes.length);
    out.writeBytes(bytes);
  }

  private void u16(int value) {
    out.write(value >>> 8);
    out.write(value);
  }

  private void i32(int value) {
    u16(value >>> 16);
    u16(value);
  }
}
