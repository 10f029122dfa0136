package org.slurmcompat.matrix.conf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Configuration files for tests. */
final class ConfFiles {
  static final Path SAMPLE =
      Path.of(System.getProperty("project.root"), "fixtures/conf/site-22.05.conf");

  private ConfFiles() {}

  static SlurmConf read(Path directory, String text) throws IOException {
    return SlurmConf.read(Files.writeString(directory.resolve("slurm.conf"), text));
  }

  /** A site with a name, a controller and the given lines. */
  static SiteConfig site(Path directory, String lines) throws IOException {
    return new SiteConfig(read(directory, "ClusterName=c\nSlurmctldHost=head\n" + lines));
  }
}
