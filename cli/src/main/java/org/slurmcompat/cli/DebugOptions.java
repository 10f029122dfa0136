package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.slurmcompat.abi.diff.Headers;
import picocli.CommandLine.Option;

/** The options that decide how the types of two libraries are compared. */
final class DebugOptions {
  @Option(
      names = "--headers",
      paramLabel = "DIR",
      description =
          "OLD's public headers. A struct defined elsewhere and only pointed to is private.")
  private List<Path> headerDirectories = new ArrayList<>();

  @Option(
      names = "--debug-dir",
      paramLabel = "DIR",
      description = "Look for separate debug data here too.")
  private List<Path> directories = new ArrayList<>();

  @Option(names = "--require-debug", description = "Exit 2 if types cannot be compared.")
  private boolean required;

  Set<String> headers() throws IOException {
    return Headers.in(headerDirectories);
  }

  List<Path> directories() {
    return directories;
  }

  boolean required() {
    return required;
  }
}
