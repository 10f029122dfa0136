package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.scan.Inputs;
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
      names = "--upgrade",
      description =
          "The scanned files or root are the system that is upgraded: Slurm's own files in it are replaced, and all that links to them is judged.")
  private boolean upgrade;

  @Option(
      names = "--library-path",
      paramLabel = "DIR",
      split = ":",
      description = "What LD_LIBRARY_PATH holds when the scanned programs run.")
  private List<Path> libraryPath = new ArrayList<>();

  @Option(
      names = "--skip-unreadable",
      description = "List what cannot be read or judged as not checked, instead of exiting with 2.")
  private boolean skipUnreadable;

  @Option(
      names = "--max-unpacked",
      paramLabel = "MIB",
      description = "The most that one set of packages may unpack to (${DEFAULT-VALUE}).")
  private int maxUnpackedMib = 4096;

  /** Whether the options name files by themselves, so that no path is needed. */
  boolean hasRoot() {
    return root != null;
  }

  /** Scans {@code paths} with progress, and throws where no verdict can be given. */
  Scan scan(List<Path> paths, StatedVersion target) throws IOException {
    return scan(paths, target, upgrade);
  }

  /** The same, as with {@code --upgrade}. */
  Scan scanUpgraded(List<Path> paths, StatedVersion target) throws IOException {
    return scan(paths, target, true);
  }

  Inputs inputs(List<Path> paths) throws IOException {
    return inputs(paths, upgrade);
  }

  long maxUnpackedBytes() {
    return (long) maxUnpackedMib << 20;
  }

  private Scan scan(List<Path> paths, StatedVersion target, boolean upgraded) throws IOException {
    Scan scan;
    try (Progress progress = progress();
        Inputs inputs = inputs(paths, upgraded)) {
      scan = TreeScanner.scan(inputs.trees(), Target.of(target), progress);
    }
    scan.requireSomethingChecked(paths.isEmpty() ? String.valueOf(root) : paths.toString());
    if (!skipUnreadable) {
      scan.requireAllRead();
    }
    return scan;
  }

  private Inputs inputs(List<Path> paths, boolean upgraded) throws IOException {
    List<String> directories =
        libraryPath.stream()
            .map(it -> (root == null ? it.toAbsolutePath() : it).toString())
            .toList();
    List<Tree> trees =
        root == null
            ? Tree.of(paths, directories)
            : List.of(Tree.inImage(root, paths, directories));
    return Inputs.of(
        upgraded ? trees.stream().map(Tree::upgraded).toList() : trees, maxUnpackedBytes());
  }

  boolean skipsUnreadable() {
    return skipUnreadable;
  }

  Progress progress() {
    return new Progress(command.commandLine().getErr());
  }
}
