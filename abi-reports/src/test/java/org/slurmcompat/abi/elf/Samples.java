package org.slurmcompat.abi.elf;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.slurmcompat.abi.diff.AbiReader;
import org.slurmcompat.abi.dwarf.DebugFiles;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.model.Abi;

/** The libraries in fixtures/elf. */
public final class Samples {
  public static final List<String> ALL = List.of("dwarf5", "dwarf4", "narrow", "zlib", "zstd");

  private static final Path FILE = temporaryFile();

  private Samples() {}

  public static byte[] bytes(String name) {
    try {
      return Files.readAllBytes(
          Path.of(System.getProperty("project.root"), "fixtures/elf", name + ".elf"));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A file with this content, until the next call. */
  static Path file(byte[] content) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(FILE.toFile(), "rw")) {
      file.write(content);
      file.setLength(content.length);
    }
    return FILE;
  }

  public static Abi abi(byte[] content) throws IOException {
    return AbiReader.library(file(content), "sample", new DebugFiles(Root.HOST, List.of()));
  }

  private static Path temporaryFile() {
    try {
      Path file = Files.createTempFile("sample", ".so").toRealPath();
      file.toFile().deleteOnExit();
      return file;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
