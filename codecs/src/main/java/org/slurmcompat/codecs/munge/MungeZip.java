package org.slurmcompat.codecs.munge;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** The compressions, under the names that {@code munge --list-zips} gives them. */
public enum MungeZip {
  NONE(0),
  BZLIB(2),
  ZLIB(3);

  private static final int MAGIC = 0xcacacaca;

  final int id;

  MungeZip(int id) {
    this.id = id;
  }

  byte[] compress(byte[] plain) {
    if (this == NONE) {
      return plain;
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    packed.writeBytes(ByteBuffer.allocate(8).putInt(MAGIC).putInt(plain.length).array());
    try (OutputStream out =
        this == ZLIB ? new DeflaterOutputStream(packed) : new BZip2CompressorOutputStream(packed)) {
      out.write(plain);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return packed.toByteArray();
  }

  byte[] expand(byte[] packed, int maxBytes) throws InvalidCredential {
    if (this == NONE) {
      return packed;
    }
    try (DataInputStream source = new DataInputStream(new ByteArrayInputStream(packed))) {
      int magic = source.readInt();
      int length = source.readInt();
      if (length < 0 || length > maxBytes) {
        throw new InvalidCredential(
            "the credential expands to more than %d bytes".formatted(maxBytes));
      }
      try (InputStream in =
          this == ZLIB ? new InflaterInputStream(source) : new BZip2CompressorInputStream(source)) {
        byte[] plain = in.readNBytes(length);
        if (magic != MAGIC || plain.length != length || in.read() != -1) {
          throw new InvalidCredential("the credential's compressed data belies its heading");
        }
        return plain;
      }
    } catch (IOException e) {
      throw new InvalidCredential("the credential's compressed data is damaged");
    }
  }
}
