package org.slurmcompat.abi.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hostile and damaged archives. Packages made by the real tools are in the live tests. */
class UnpackerTest {
  private static final int LIMIT = 1 << 20;

  @TempDir Path directory;
  private Path inside;
  private Path outside;

  @BeforeEach
  void makeDirectories() throws IOException {
    directory = directory.toRealPath();
    inside = Files.createDirectory(directory.resolve("inside"));
    outside = Files.createDirectory(directory.resolve("outside"));
    Files.writeString(outside.resolve("kept"), "original");
  }

  @AfterEach
  void nothingOutsideHasChanged() {
    assertThat(outside.toFile().list()).containsExactly("kept");
    assertThat(outside.resolve("kept")).hasContent("original");
  }

  @Test
  void unpacksFilesAndBothKindsOfLink() throws IOException {
    unpack(tar("./usr/lib/a = text", "lib -> usr/lib", "lib/b = more", "usr/c => usr/lib/a"));

    assertThat(inside.resolve("usr/lib/b")).hasContent("more");
    assertThat(inside.resolve("usr/c")).hasContent("text");
  }

  @Test
  void absoluteNamesAndLinksStayInside() throws IOException {
    unpack(
        tar(
            outside + "/one = 1",
            "door -> " + outside,
            "door/two = 2",
            "up -> ../outside",
            "up/three = 3",
            "trap -> " + outside + "/kept",
            "trap = overwritten"));

    Path mirror = inside.resolve(outside.getRoot().relativize(outside));
    assertThat(mirror.toFile().list()).containsExactlyInAnyOrder("one", "two");
    assertThat(inside.resolve("outside/three")).hasContent("3");
  }

  @Test
  void refusesWhatWouldLeaveOrLoop() {
    refuses(tar("a/../../outside/x = 1"), "leads out of the archive");
    refuses(tar("stolen => " + outside + "/kept"), "hard link to a file that it lacks");
    refuses(tar("p -> q", "q -> p", "p/x = 1"), "form a loop");
    refuses(tar("d/".repeat(200) + "x = 1"), "deeper than the limit");
  }

  @Test
  void refusesTooMuchBeforeWritingIt() {
    String half = "0".repeat(LIMIT / 2 + 1);

    refuses(gzip(tar("first = " + half, "second = " + half)), "more than the limit of 1 MiB");
    assertThat(inside.toFile().list()).containsExactly("first");
    refuses(
        gzip(tar("long names " + "n".repeat(2 << 20), "next = 1")), "header is above the limit");
  }

  @Test
  void anArchiveCutAnywhereIsRefused() {
    byte[] plain = tar("a = " + "1".repeat(700), "b = 2");
    for (int length = 0; length <= plain.length - 512; length += 256) {
      refuses(Arrays.copyOf(plain, length), "");
    }
    byte[] packed = gzip(plain);
    for (int length = 0; length < packed.length; length++) {
      refuses(Arrays.copyOf(packed, length), "");
    }
  }

  @Test
  void aFlippedBitIsNoticed() {
    byte[] plain = tar("a = 1");
    byte[] packed = gzip(plain);
    plain[0] ^= 2;
    packed[packed.length - 6] ^= 1;

    refuses(plain, "wrong checksum");
    refuses(packed, "corrupt");
  }

  @Test
  void removingScratchSpaceFollowsNoLink() throws IOException {
    Path scratchRoot;
    try (Scratch scratch = new Scratch()) {
      scratchRoot = scratch.newRoot("side").directory();
      Files.createSymbolicLink(scratchRoot.resolve("door"), outside);
    }

    assertThat(scratchRoot.getParent()).doesNotExist();
  }

  private void refuses(byte[] archive, String cause) {
    assertThatIOException()
        .isThrownBy(() -> unpack(archive))
        .withMessageContainingAll("cannot unpack", "package.tar", cause);
  }

  private void unpack(byte[] archive) throws IOException {
    new Unpacker(new Root(inside), LIMIT)
        .unpack(Files.write(directory.resolve("package.tar"), archive));
  }

  /**
   * Each entry is "name = content", "name -> symbolic target", "name => hard target" or "long names
   * NEXT-ENTRY".
   */
  private static byte[] tar(String... entries) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(bytes)) {
      out.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (String text : entries) {
        String[] words = text.split(" ", 3);
        byte kind =
            switch (words[1]) {
              case "->" -> TarConstants.LF_SYMLINK;
              case "=>" -> TarConstants.LF_LINK;
              case "names" -> TarConstants.LF_GNUTYPE_LONGNAME;
              default -> TarConstants.LF_NORMAL;
            };
        TarArchiveEntry entry = new TarArchiveEntry(words[0], kind, true);
        boolean file = !words[1].endsWith(">");
        byte[] content = file ? words[2].getBytes(UTF_8) : new byte[0];
        entry.setLinkName(file ? "" : words[2]);
        entry.setSize(content.length);
        out.putArchiveEntry(entry);
        out.write(content);
        out.closeArchiveEntry();
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return bytes.toByteArray();
  }

  private static byte[] gzip(byte[] content) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return bytes.toByteArray();
  }
}
