package org.slurmcompat.abi.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Creates an archive's entries below a root, within limits. No name or link leads out of it. */
final class Destination {
  private static final int MAX_ENTRIES = 1_000_000;
  private static final int MAX_NAME_PARTS = 128;

  private final Root root;
  private final long maxBytes;
  private long bytes;
  private int entries;

  Destination(Root root, long maxBytes) {
    this.root = root;
    this.maxBytes = maxBytes;
  }

  /** Counts an entry of any kind, before its content is read. */
  void admit(long size) throws IOException {
    if (++entries > MAX_ENTRIES) {
      throw new IOException("it takes the number of files above the limit of " + MAX_ENTRIES);
    }
    if (size < 0 || size > maxBytes - bytes) {
      throw new IOException(
          "it unpacks to more than the limit of %d MiB (see --max-unpacked)"
              .formatted(maxBytes >> 20));
    }
    bytes += size;
  }

  void file(String name, InputStream content) throws IOException {
    Files.copy(content, vacate(name));
  }

  void symbolicLink(String name, String target) throws IOException {
    Files.createSymbolicLink(vacate(name), Path.of(target));
  }

  void hardLink(String name, String target) throws IOException {
    Path existing =
        root.find(target)
            .filter(Files::isRegularFile)
            .orElseThrow(() -> new IOException(name + " is a hard link to a file that it lacks"));
    Files.createLink(vacate(name), existing);
  }

  /** The place for a new entry: its directory exists, and what had its name is gone. */
  private Path vacate(String name) throws IOException {
    Path path = Path.of("./" + name).normalize();
    if (path.startsWith("..") || path.toString().isEmpty()) {
      throw new IOException("the entry '" + name + "' leads out of the archive");
    }
    Path parent = Objects.requireNonNullElse(path.getParent(), Path.of(""));
    Path directory =
        root.follow(root.directory(), parent)
            .orElseThrow(() -> new IOException("the links above '" + name + "' form a loop"));
    if (root.directory().relativize(directory).getNameCount() > MAX_NAME_PARTS) {
      throw new IOException("an entry lies deeper than the limit of " + MAX_NAME_PARTS);
    }
    Path place = Files.createDirectories(directory).resolve(path.getFileName());
    if (Files.isDirectory(place, NOFOLLOW_LINKS)) {
      throw new IOException("'" + name + "' is both a directory and a file");
    }
    Files.deleteIfExists(place);
    return place;
  }
}
