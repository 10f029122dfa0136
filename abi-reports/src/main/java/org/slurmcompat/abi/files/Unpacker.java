package org.slurmcompat.abi.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.ar.ArArchiveInputStream;
import org.apache.commons.compress.archivers.cpio.CpioArchiveEntry;
import org.apache.commons.compress.archivers.cpio.CpioArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;

/** Unpacks .deb, .rpm, .conda and tar packages into one root, as installing them would. */
public final class Unpacker {
  private static final Pattern PACKAGE =
      Pattern.compile("(?s).*\\.(d?deb|rpm|conda|tar(\\.(gz|bz2|xz|zst))?|t(gz|bz2?|xz|zst))");
  private static final int MAX_HEADER_BYTES = 1 << 20;
  private static final int MAX_TRAILER_BYTES = 64 << 20;
  private static final int MAX_DECOMPRESSOR_KIB = 256 << 10;
  private static final int MAX_LINK_BYTES = 4096;
  private static final int TAR_BLOCK = 512;
  private static final int RPM_MAGIC = 0xedabeedb;
  private static final int RPM_HEADER_MAGIC = 0x8eade801;
  private static final int RPM_LEAD_BYTES = 96;

  private final Destination destination;

  /** {@code maxBytes} bounds the content of all packages together. */
  public Unpacker(Root root, long maxBytes) {
    destination = new Destination(root, maxBytes);
  }

  public static boolean isPackage(Path file) {
    return PACKAGE.matcher(file.toString().toLowerCase(Locale.ROOT)).matches();
  }

  public void unpack(Path file) throws IOException {
    String name = file.toString().toLowerCase(Locale.ROOT);
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      if (name.endsWith("deb")) {
        deb(in);
      } else if (name.endsWith(".rpm")) {
        rpm(new DataInputStream(in));
      } else if (name.endsWith(".conda")) {
        conda(file);
      } else {
        tar(in);
      }
    } catch (EOFException cut) {
      throw new IOException("cannot unpack " + file + ": it is truncated", cut);
    } catch (AccessDeniedException denied) {
      throw new IOException("cannot unpack " + file + ": permission denied", denied);
    } catch (IOException | RuntimeException failure) {
      // The archive readers report some kinds of damage with unchecked exceptions.
      throw new IOException("cannot unpack " + file + ": " + failure.getMessage(), failure);
    }
  }

  private void deb(InputStream in) throws IOException {
    ArArchiveInputStream members = new ArArchiveInputStream(in);
    for (ArchiveEntry member; (member = members.getNextEntry()) != null; ) {
      if (member.getName().startsWith("data.tar")) {
        tar(members);
        return;
      }
    }
    throw new IOException("it holds no data.tar");
  }

  private void conda(Path file) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      ZipEntry payload =
          zip.stream()
              .filter(entry -> entry.getName().startsWith("pkg-"))
              .findFirst()
              .orElseThrow(() -> new IOException("it holds no pkg-*.tar.zst"));
      tar(zip.getInputStream(payload));
    }
  }

  private void rpm(DataInputStream in) throws IOException {
    if (in.readInt() != RPM_MAGIC) {
      throw new IOException("it is not an RPM package");
    }
    in.skipNBytes(RPM_LEAD_BYTES - Integer.BYTES);
    long signatureBytes = skipRpmHeader(in);
    in.skipNBytes(-signatureBytes & 7);
    skipRpmHeader(in);
    cpio(in);
  }

  private static long skipRpmHeader(DataInputStream in) throws IOException {
    if (in.readInt() != RPM_HEADER_MAGIC) {
      throw new IOException("its RPM header is corrupt");
    }
    in.skipNBytes(4);
    long bytes = 16 * Integer.toUnsignedLong(in.readInt()) + Integer.toUnsignedLong(in.readInt());
    in.skipNBytes(bytes);
    return bytes;
  }

  private void tar(InputStream packed) throws IOException {
    try (Metered in = decompressed(packed)) {
      TarArchiveInputStream archive = new TarArchiveInputStream(in, UTF_8.name());
      for (TarArchiveEntry entry; (entry = next(archive, in)) != null; ) {
        if (!entry.isCheckSumOK()) {
          throw new IOException("a tar header has a wrong checksum");
        }
        admit(Math.max(entry.getSize(), entry.getRealSize()), in);
        if (entry.isSymbolicLink()) {
          destination.symbolicLink(entry.getName(), entry.getLinkName());
        } else if (entry.isLink()) {
          destination.hardLink(entry.getName(), entry.getLinkName());
        } else if (!entry.isDirectory()) {
          destination.file(entry.getName(), archive);
        }
      }
      // The reader takes the end of its input for the two empty blocks that end an archive.
      if (in.used() < 2 * TAR_BLOCK) {
        throw new EOFException();
      }
      finish(in);
    }
  }

  private void cpio(InputStream packed) throws IOException {
    // Of several names for one file, only the last comes with the content.
    Map<Long, List<String>> awaitingContent = new HashMap<>();
    try (Metered in = decompressed(packed)) {
      CpioArchiveInputStream archive = new CpioArchiveInputStream(in, UTF_8.name());
      for (CpioArchiveEntry entry; (entry = next(archive, in)) != null; ) {
        admit(entry.getSize(), in);
        if (entry.isSymbolicLink()) {
          destination.symbolicLink(
              entry.getName(), new String(archive.readNBytes(MAX_LINK_BYTES), UTF_8));
        } else if (entry.isRegularFile() && entry.getSize() == 0 && entry.getNumberOfLinks() > 1) {
          awaitingContent
              .computeIfAbsent(entry.getInode(), inode -> new ArrayList<>())
              .add(entry.getName());
        } else if (entry.isRegularFile()) {
          destination.file(entry.getName(), archive);
          for (String name : awaitingContent.getOrDefault(entry.getInode(), List.of())) {
            destination.hardLink(name, entry.getName());
          }
          awaitingContent.remove(entry.getInode());
        }
      }
      finish(in);
    }
  }

  private static <E extends ArchiveEntry> @Nullable E next(
      ArchiveInputStream<E> archive, Metered in) throws IOException {
    in.allow(MAX_HEADER_BYTES, "an entry's header is above the limit of 1 MiB");
    return archive.getNextEntry();
  }

  private void admit(long size, Metered in) throws IOException {
    destination.admit(size);
    in.allow(size + TAR_BLOCK, "an entry is longer than it claims");
  }

  /** A compressor's checksum comes at the very end. */
  private static void finish(Metered in) throws IOException {
    in.allow(MAX_TRAILER_BYTES, "more than 64 MiB follow its last entry");
    in.transferTo(OutputStream.nullOutputStream());
  }

  private static Metered decompressed(InputStream packed) throws IOException {
    InputStream in = new BufferedInputStream(packed);
    in.mark(TAR_BLOCK);
    byte[] head = in.readNBytes(TAR_BLOCK);
    in.reset();
    boolean plain =
        TarArchiveInputStream.matches(head, head.length)
            || CpioArchiveInputStream.matches(head, head.length);
    return new Metered(
        plain
            ? in
            : new CompressorStreamFactory(true, MAX_DECOMPRESSOR_KIB)
                .createCompressorInputStream(in));
  }
}
