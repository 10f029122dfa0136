package org.slurmcompat.abi.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private temporary directory, removed on closing or when the user interrupts the program. */
public final class Scratch implements Closeable {
  private final Path directory;
  private final Thread onInterrupt = new Thread(this::removeWhatIsLeft);

  public Scratch() throws IOException {
    directory = Files.createTempDirectory("compat-").toRealPath();
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  public Root newRoot(String name) throws IOException {
    return new Root(Files.createDirectory(directory.resolve(name)));
  }

  @Override
  public void close() throws IOException {
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
    remove();
  }

  private void remove() throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }

  private void removeWhatIsLeft() {
    try {
      remove();
    } catch (IOException | UncheckedIOException stillBeingWritten) {
      System.err.println("compat: could not remove " + directory);
    }
  }
}
