package org.slurmcompat.it.fuzz;

import static org.slurmcompat.it.fuzz.Target.require;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmcompat.abi.diff.AbiReader;
import org.slurmcompat.abi.diff.Usage;
import org.slurmcompat.abi.dwarf.DebugFiles;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.model.Abi;
import org.slurmcompat.abi.scan.Binary;
import org.slurmcompat.abi.scan.SlurmLibrary;

/** Everything that reads an ELF file. */
final class ElfTarget implements Target {
  private final Root root = Root.of(Files.createTempDirectory("fuzz"));
  private final Path library = root.directory().resolve("libsample.so");

  ElfTarget() throws IOException {
    Stream.of(root.directory(), library).forEach(path -> path.toFile().deleteOnExit());
  }

  @Override
  public List<byte[]> seeds() throws IOException {
    return Target.contents(Target.files("fixtures/elf", ".elf"));
  }

  @Override
  public void run(byte[] input) throws IOException {
    if (read(input).isEmpty()) {
      return;
    }
    try (ElfFile file = ElfFile.open(library)) {
      Binary.read(file);
      Usage.of(file);
      SlurmLibrary.read(library);
    } catch (IOException refused) {
      requireNamed(refused);
    }
  }

  /** Empty if the bytes are refused. */
  Optional<Abi> read(byte[] content) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(library.toFile(), "rw")) {
      file.write(content);
      file.setLength(content.length);
    }
    try {
      DebugFiles debugFiles = new DebugFiles(root, List.of());
      return Optional.of(AbiReader.library(library, library.toString(), debugFiles));
    } catch (IOException refused) {
      requireNamed(refused);
      return Optional.empty();
    }
  }

  private void requireNamed(IOException refusal) {
    require(refusal.getMessage().contains(library.toString()), "an error names its file");
  }
}
