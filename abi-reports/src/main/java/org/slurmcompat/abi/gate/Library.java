package org.slurmcompat.abi.gate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.abi.model.Abi;

/**
 * A shared library of one side, whose interface is read only when it is compared.
 *
 * @param name its soname, or else its file's name
 * @param path empty if a baseline stands for it
 */
record Library(String name, String label, String architecture, Optional<Path> path, Source source) {
  interface Source {
    Abi read() throws IOException;
  }

  /** The library of {@code others} that takes this one's place. */
  Optional<Library> successorAmong(List<Library> others) {
    return others.stream()
        .filter(other -> other.isVersionOf(name))
        .max(
            Comparator.comparing((Library other) -> other.architecture.equals(architecture))
                .thenComparing(other -> other.name.equals(name))
                .thenComparing(other -> other.label.equals(label))
                .thenComparing(other -> other.name.length())
                .thenComparing(Library::name));
  }

  boolean isVersionOf(String soname) {
    return stem(soname).equals(stem(name));
  }

  /** The name without its version: libfoo for libfoo.so.1 and for libfoo-1.2.so. */
  private static String stem(String name) {
    return name.replaceFirst("(-\\d[\\d.]*)?\\.so(\\.[\\w.]+)?$", "");
  }
}
