package org.slurmcompat.abi.files;

import java.io.IOException;
import java.io.InputStream;

/** Lets only so many bytes through, so that an archive's header cannot claim all memory. */
final class Metered extends InputStream {
  private final InputStream in;
  private long allowed;
  private long used;
  private String refusal = "";

  Metered(InputStream in) {
    this.in = in;
  }

  /** Starts counting anew; reading more than {@code bytes} then fails with {@code cause}. */
  void allow(long bytes, String cause) {
    allowed = bytes;
    used = 0;
    refusal = cause;
  }

  long used() {
    return used;
  }

  @Override
  public int read() throws IOException {
    int next = in.read();
    count(next < 0 ? 0 : 1);
    return next;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int read = in.read(buffer, offset, length);
    count(Math.max(read, 0));
    return read;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void count(int bytes) throws IOException {
    used += bytes;
    if (used > allowed) {
      throw new IOException(refusal);
    }
  }
}
