package org.slurmcompat.it.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.slurmcompat.it.lab.Lab;

/** A parser under fuzzing. Each class NAMETarget of this package is one. */
interface Target {
  /** Where the fuzzer starts: inputs that the project has. */
  List<byte[]> seeds() throws IOException;

  /** Returns if the input was handled or properly refused. Anything thrown is a finding. */
  void run(byte[] input) throws Exception;

  static Target named(String name) throws ReflectiveOperationException {
    return Class.forName(Target.class.getPackageName() + "." + name + "Target")
        .asSubclass(Target.class)
        .getDeclaredConstructor()
        .newInstance();
  }

  /** The files under a folder of the checkout whose names end so, in order. */
  static List<Path> files(String folder, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(Lab.root().resolve(folder))) {
      return files
          .filter(file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
          .sorted()
          .toList();
    }
  }

  static List<byte[]> contents(List<Path> files) throws IOException {
    List<byte[]> contents = new ArrayList<>();
    for (Path file : files) {
      contents.add(Files.readAllBytes(file));
    }
    return contents;
  }

  static void require(boolean holds, String property) {
    if (!holds) {
      throw new AssertionError(property);
    }
  }
}
