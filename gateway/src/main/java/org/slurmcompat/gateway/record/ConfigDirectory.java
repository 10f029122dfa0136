package org.slurmcompat.gateway.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.slurmcompat.matrix.conf.ClientConfig;

/** A client's configuration for one run. All may read it, as the command may change its user. */
final class ConfigDirectory implements AutoCloseable {
  private final Path path;

  ConfigDirectory() throws IOException {
    path = Files.createTempDirectory("compat-record-");
  }

  /** Returns the value for SLURM_CONF. */
  Path write(ClientConfig config) throws IOException {
    Path conf = config.writeInto(path);
    for (Path file : files()) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    }
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
    return conf;
  }

  @Override
  public void close() throws IOException {
    for (Path file : files()) {
      Files.delete(file);
    }
    Files.delete(path);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      return files.toList();
    }
  }
}
