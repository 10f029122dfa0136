package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.scan.Scan;
import org.slurmcompat.abi.scan.Target;
import org.slurmcompat.abi.scan.Tree;
import org.slurmcompat.abi.scan.TreeScanner;
import org.slurmcompat.matrix.StatedVersion;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of a scan of files. */
final class ScanOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--root",
      paramLabel = "DIR",
      description = "The scanned files belong to the image in DIR; seek their libraries there.")
  private @Nullable Path root;

  @Option(
      names = "--library-path",
      paramLabel = "DIR",
      split = ":",
      description = "What LD_LIBRARY_PATH holds when the scanned programs run.")
  private List<Path> libraryPath = new ArrayList<>();

  @Option(
      names = "--skip-unreadable",
      description = "List damaged and forbidden files as not checked, instead of exiting with 2.")
  private boolean skipUnreadable;

  /** Whether the options name files by themselves, so that no path is needed. */
  boolean hasRoot() {
    return root != null;
  }

  /** Scans {@code paths} with progress, and throws where no verdict can be given. */
  Scan scan(List<Path> paths, StatedVersion target) throws IOException {
    Scan scan;
    try (Progress progress = progress()) {
      scan = TreeScanner.scan(trees(paths), Target.of(target), progress);
    }
    scan.requireSomethingChecked(paths.isEmpty() ? String.valueOf(root) : paths.toString());
    if (!skipUnreadable) {
      scan.requireAllRead();
    }
    return scan;
  }

  List<Tree> trees(List<Path> paths) throws IOException {
    List<String> directories =
        libraryPath.stream()
            .map(it -> (root == null ? it.toAbsolutePath() : it).toString())
            .toList();
    return root == null
        ? Tree.of(paths, directories)
        : List.of(Tree.inImage(root, paths, directories));
  }

  boolean skipsUnreadable() {
    return skipUnreadable;
  }

  Progress progress() {
    return new Progress(command.commandLine().getErr());
  }
}
