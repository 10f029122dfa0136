package org.slurmcompat.abi.diff;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmcompat.abi.files.Root;

/**
 * Lists a library's public headers. Debug data knows them by the build's paths, so by base name.
 */
public final class Headers {
  private Headers() {}

  public static Set<String> in(List<Path> directories) throws IOException {
    Set<String> names = new HashSet<>();
    for (Path directory : directories) {
      try (Stream<Path> files = Files.walk(Root.of(directory).directory())) {
        List<String> found =
            files
                .map(file -> String.valueOf(file.getFileName()))
                .filter(n -> n.endsWith(".h"))
                .toList();
        if (found.isEmpty()) {
          throw new IOException(directory + " holds no .h file");
        }
        names.addAll(found);
      }
    }
    return names;
  }
}
