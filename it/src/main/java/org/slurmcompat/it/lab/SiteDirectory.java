package org.slurmcompat.it.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.testcontainers.utility.PathUtils;

/** The directory that a site's containers share as {@code /lab}, and the one for its logs. */
record SiteDirectory(String name, Path path, Path logs) {
  static SiteDirectory create(Installation installation) {
    try {
      // The outer directory is private: the inner one holds a socket to a root shell.
      Path outer = Files.createTempDirectory("slurm-lab-" + installation + "-");
      String name = outer.getFileName().toString();
      Path logs = Files.createDirectories(Lab.root().resolve("it/target/lab-logs").resolve(name));
      SiteDirectory site = new SiteDirectory(name, outer.resolve("lab"), logs);
      for (String each : List.of("", "etc", "sockets", "scripts")) {
        Files.setPosixFilePermissions(
            Files.createDirectory(site.path.resolve(each)),
            PosixFilePermissions.fromString("rwxr-xr-x"));
      }
      return site;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Writes a file that all of the site's users can read. */
  void write(String name, String text) {
    try {
      Files.setPosixFilePermissions(
          Files.writeString(path.resolve(name), text),
          PosixFilePermissions.fromString("rw-r--r--"));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  String log(String name) {
    try {
      return new String(Files.readAllBytes(logs.resolve(name + ".log")), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  void delete() {
    PathUtils.recursiveDeleteDir(path.resolve("..").normalize());
  }
}
