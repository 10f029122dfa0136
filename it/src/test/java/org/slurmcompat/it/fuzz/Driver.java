package org.slurmcompat.it.fuzz;

import java.nio.file.Files;
import java.nio.file.Path;

/** What {@code it/fuzz} runs: to write a target's seeds, and under Jazzer. */
public final class Driver {
  private static Target target;

  private Driver() {}

  /** Takes a target's name and the directory for its seeds. */
  public static void main(String[] arguments) throws Exception {
    Path corpus = Files.createDirectories(Path.of(arguments[1]));
    int number = 0;
    for (byte[] seed : Target.named(arguments[0]).seeds()) {
      Files.write(corpus.resolve("seed-" + number++), seed);
    }
  }

  public static void fuzzerInitialize(String[] arguments) throws Exception {
    target = Target.named(arguments[0]);
  }

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    target.run(input);
  }
}
