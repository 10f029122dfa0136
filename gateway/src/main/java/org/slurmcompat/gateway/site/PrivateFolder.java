package org.slurmcompat.gateway.site;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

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
