package org.slurmcompat.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.report.Wording;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.plan.Plan;
import org.slurmcompat.matrix.plan.PlanFormat;
import org.slurmcompat.matrix.plan.Planner;
import org.slurmcompat.matrix.rules.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "plan",
    description = "Prints an upgrade as ordered steps, with each stop's configuration.",
    customSynopsis = {
      "compat plan --to=RELEASE [PATH...]                 this site, live",
      "       compat plan --to=RELEASE --from=VERSION [PATH...]  from files"
    },
    sortOptions = false,
    footer = "%nExit code: 0 ready to follow, 1 it needs decisions, 2 could not plan.")
final class PlanCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--to", required = true, paramLabel = "RELEASE", description = "The goal.")
  private String to;

  @Mixin private PlanSiteOptions site = new PlanSiteOptions();

  @Parameters(
      paramLabel = "PATH",
      description = "Software trees and scripts to judge at each stop, or Slurm's own directory.")
  private List<Path> paths = new ArrayList<>();

  @Mixin private ScanOptions scanOptions = new ScanOptions();

  @Option(
      names = "--write",
      paramLabel = "DIR",
      description = "Write each stop's configuration files into DIR/RELEASE.")
  private @Nullable Path directory;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), markdown or json.")
  private @Nullable PlanFormat format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Write the plan to FILE, and text to the terminal. Without --format, the ending (.md,"
              + " .json) chooses the format. Repeatable.")
  private List<Path> outputs = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Release target = StatedVersion.parse(to).release();
    Plan plan =
        Planner.plan(
            site.read(paths, Optional.ofNullable(spec.findOption("--root").getValue())),
            target,
            this::scan,
            Optional.ofNullable(directory));
    for (Path file : outputs) {
      try {
        Files.writeString(
            file, (format != null ? format : PlanFormat.of(file)).print(plan, Wording::visible));
      } catch (FileSystemException failure) {
        throw new IOException(
            "cannot write " + file + ": is its directory there, and yours?", failure);
      }
    }
    PrintWriter out = spec.commandLine().getOut();
    out.print(
        (format != null && outputs.isEmpty() ? format : PlanFormat.TEXT)
            .print(plan, Wording::visible));
    out.flush();
    return plan.openDecisions() == 0 ? 0 : 1;
  }

  private Verdict scan(Release release) throws IOException {
    if (paths.isEmpty() && !scanOptions.hasRoot()) {
      return new Verdict(
          List.of(), List.of("No programs or scripts were named, so none were checked."));
    }
    return scanOptions.scanUpgraded(paths, StatedVersion.of(release)).verdict();
  }
}
