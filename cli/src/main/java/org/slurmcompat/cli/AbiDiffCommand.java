package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.slurmcompat.abi.diff.AbiDiff;
import org.slurmcompat.abi.diff.AbiReader;
import org.slurmcompat.abi.diff.Usage;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.model.Abi;
import org.slurmcompat.abi.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Says whether programs linked to OLD still work with NEW.",
    footer = "%nExit code: 0 compatible, 1 incompatible, 2 could not check.")
final class AbiDiffCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "OLD", description = "A shared library or a baseline.")
  private Path oldFile;

  @Parameters(index = "1", paramLabel = "NEW", description = "A shared library or a baseline.")
  private Path newFile;

  @Option(
      names = "--used-by",
      paramLabel = "FILE",
      description = "Judge only what this program, library or plugin uses. Repeatable.")
  private List<Path> users = new ArrayList<>();

  @Mixin private DebugOptions debug = new DebugOptions();
  @Mixin private ReportOptions reportOptions = new ReportOptions();

  @Override
  public Integer call() throws IOException {
    Abi old = AbiReader.read(oldFile, debug.directories());
    Abi current = AbiReader.read(newFile, debug.directories());
    if (old.exports().isEmpty()) {
      throw new IOException(oldFile + " exports no function or variable: nothing to compare");
    }
    AbiDiff.Result result = AbiDiff.compare(old, current, usages(old), debug.headers());
    if (debug.required()) {
      result.requireTypes();
    }
    String under =
        users.size() == 1 ? " under " + users.get(0) : users.isEmpty() ? "" : " under " + users;
    Report report = Report.of(oldFile + " to " + newFile + under, result.verdict());
    return reportOptions.emit(result.summary().addTo(report));
  }

  private List<Usage> usages(Abi old) throws IOException {
    List<Usage> usages = new ArrayList<>();
    for (Path user : users) {
      try (ElfFile file = ElfFile.open(user)) {
        Usage usage = Usage.of(file);
        if (!usage.uses(old)) {
          throw new IOException(user + " does not use " + old.name() + ": nothing to check");
        }
        usages.add(usage);
      }
    }
    return usages;
  }
}
