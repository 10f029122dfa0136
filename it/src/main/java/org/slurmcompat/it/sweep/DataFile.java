package org.slurmcompat.it.sweep;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import org.slurmcompat.it.lab.Lab;

/** The text files of it/sweeps. */
final class DataFile {
  private DataFile() {}

  /** Its lines, without blank ones and comments. */
  static List<String> lines(String name) {
    try {
      return Files.readAllLines(Lab.root().resolve("it/sweeps").resolve(name)).stream()
          .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
          .toList();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
