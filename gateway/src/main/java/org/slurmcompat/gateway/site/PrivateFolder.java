package org.slurmcompat.gateway.site;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;

/** A folder of the state directory that only the gateway's user can enter. */
public final class PrivateFolder {
  private PrivateFolder() {}

  /** Creates it if need be. */
  public static Path in(Path stateDirectory, String name) throws IOException {
    Path folder = stateDirectory.resolve(name);
    try {
      return Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (FileSystemException e) {
      throw new IOException("cannot write in the state directory " + stateDirectory, e);
    }
  }

  /** Deletes a folder with all that is in it. */
  public static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
  }

  /** Why requests fail when a file in such a folder cannot be written. */
  public static String unwritable(Path folder, IOException cause) {
    return "the gateway cannot write in its state directory %s: %s"
        .formatted(
            folder.getParent(),
            cause instanceof FileSystemException failure
                ? Objects.requireNonNullElse(
                    failure.getReason(), "a folder is missing or closed to it")
                : cause.getMessage());
  }
}
