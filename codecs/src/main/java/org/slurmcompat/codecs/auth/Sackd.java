package org.slurmcompat.codecs.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.slurmcompat.matrix.Release;

/** The two requests that sackd takes on its socket, as do the other daemons under auth/slurm. */
public record Sackd(Wire wire) {
  private static final int CREATE = 64_001;
  private static final int VERIFY = 64_002;

  /** Gets one request to sackd, which takes the sender's uid and gid from the connection. */
  public interface Wire {
    /** All that it sends before it hangs up. */
    byte[] ask(byte[] request) throws IOException;
  }

  /** A token of this process's user, made now and with sackd's own lifetime. */
  public String create(long readerUid, byte[] payload) throws IOException {
    ByteBuffer body = ByteBuffer.allocate(2 * Integer.BYTES + payload.length);
    byte[] reply = ask(CREATE, body.putInt((int) readerUid).putInt(payload.length).put(payload));
    int length = reply.length - Integer.BYTES;
    if (length < 2 || ByteBuffer.wrap(reply).getInt() != length) {
      throw new IOException("sackd made no token; its log has the cause");
    }
    return new String(reply, Integer.BYTES, length - 1, ISO_8859_1);
  }

  /** Whether a token is genuine, alive and ours to read. Some releases say no by hanging up. */
  boolean verifies(String token) throws IOException {
    byte[] text = (token + '\0').getBytes(ISO_8859_1);
    ByteBuffer body = ByteBuffer.allocate(Integer.BYTES + text.length);
    return Arrays.equals(ask(VERIFY, body.putInt(text.length).put(text)), new byte[Integer.BYTES]);
  }

  /** No release heeds the version. The length counts itself and all that follows. */
  private byte[] ask(int type, ByteBuffer body) throws IOException {
    int length = 2 * Integer.BYTES + body.position();
    return wire.ask(
        ByteBuffer.allocate(Short.BYTES + length)
            .putShort((short) Release.V23_11.protocol())
            .putInt(length)
            .putInt(type)
            .put(body.flip())
            .array());
  }
}
