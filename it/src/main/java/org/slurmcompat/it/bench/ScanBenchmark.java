package org.slurmcompat.it.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.files.Scratch;
import org.slurmcompat.abi.scan.Scan;
import org.slurmcompat.abi.scan.Target;
import org.slurmcompat.abi.scan.Tree;
import org.slurmcompat.abi.scan.TreeScanner;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;

/**
 * Scans a tree of 100,000 files, or as many as the argument says, and prints the live heap along
 * the way. Each package of ten files has two libraries, one loading the other, and a batch script.
 */
public final class ScanBenchmark {
  private static final int FILES_A_PACKAGE = 10;
  private static final int SAMPLES = 10;

  private ScanBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    int files = arguments.length == 0 ? 100_000 : Integer.parseInt(arguments[0]);
    try (Scratch scratch = new Scratch()) {
      Root tree = scratch.newRoot("tree");
      for (int i = 0; i < files / FILES_A_PACKAGE; i++) {
        writePackage(tree.directory().resolve("package-" + i));
      }
      List<Tree> trees = Tree.of(List.of(tree.directory()), List.of());
      Target target = Target.of(StatedVersion.of(Release.V23_02));
      TreeScanner.scan(trees, target, count -> printHeap(count, Math.max(1, files / SAMPLES)));
      long start = System.nanoTime();
      Scan scan = TreeScanner.scan(trees, target, count -> {});
      System.out.printf(
          Locale.ROOT,
          "%,d files, %,d checked, %d findings, in %.1f s%n",
          scan.files(),
          scan.checked(),
          scan.verdict().findings().size(),
          (System.nanoTime() - start) / 1e9);
    }
  }

  private static void writePackage(Path directory) throws IOException {
    Path sample = Lab.root().resolve("fixtures/elf/dwarf5.elf");
    Path lib = Files.createDirectories(directory.resolve("lib"));
    Files.copy(sample, lib.resolve("libsample.so.1"));
    Files.copy(Lab.root().resolve("fixtures/elf/libbase.elf"), lib.resolve("libbase.so.1"));
    Files.writeString(directory.resolve("job.sh"), "#!/bin/sh\n#SBATCH --time=5\nsrun hostname\n");
    for (int i = 3; i < FILES_A_PACKAGE; i++) {
      Files.writeString(directory.resolve("module" + i + ".py"), "import os\n");
    }
  }

  private static void printHeap(long count, int every) {
    if (count % every == 0) {
      MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
      // The serial collector leaves some garbage in place, except in every fourth full collection.
      long least = Long.MAX_VALUE;
      for (int i = 0; i < 4; i++) {
        memory.gc();
        least = Math.min(least, memory.getHeapMemoryUsage().getUsed());
      }
      System.out.printf(
          Locale.ROOT, "%,9d files: %.1f MiB of live heap%n", count, least / (double) (1 << 20));
    }
  }
}
