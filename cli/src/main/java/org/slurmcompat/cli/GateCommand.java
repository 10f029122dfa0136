package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.gate.Gate;
import org.slurmcompat.abi.gate.Waivers;
import org.slurmcompat.abi.report.Grid;
import org.slurmcompat.abi.report.Report;
import org.slurmcompat.abi.scan.Inputs;
import org.slurmcompat.matrix.StatedVersion;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "gate",
    description = "Gives CI one verdict on replacing the software OLD with NEW.",
    footer = "%nExit code: 0 compatible, 1 incompatible, 2 could not check.")
final class GateCommand implements Callable<Integer> {
  @Option(
      names = "--from",
      required = true,
      arity = "1..*",
      paramLabel = "OLD",
      description = "Directories, .deb, .rpm, .conda or tar packages, libraries or baselines.")
  private List<Path> from = new ArrayList<>();

  @Option(
      names = "--to",
      required = true,
      arity = "1..*",
      paramLabel = "NEW",
      description = "The same, after the upgrade.")
  private List<Path> to = new ArrayList<>();

  @Option(
      names = {"--consumer", "--used-by"},
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Programs, plugins, configuration, scripts, or trees or packages of them, that must go on working."
              + " Only what they use of the libraries then counts.")
  private List<Path> consumers = new ArrayList<>();

  @Option(
      names = "--controller",
      paramLabel = "VERSION",
      description = "The Slurm that the site's controller will run.")
  private @Nullable String controller;

  @Option(names = "--waivers", paramLabel = "FILE", description = "The findings to accept.")
  private @Nullable Path waiverFile;

  @Mixin private DebugOptions debug = new DebugOptions();
  @Mixin private ScanOptions scan = new ScanOptions();
  @Mixin private ReportOptions reportOptions = new ReportOptions();

  @Override
  public Integer call() throws IOException {
    Waivers waivers = waiverFile == null ? Waivers.NONE : Waivers.read(waiverFile);
    Optional<StatedVersion> site = Optional.ofNullable(controller).map(StatedVersion::parse);
    Gate.Result result;
    try (Progress progress = scan.progress();
        Inputs inputs = scan.inputs(consumers)) {
      Gate.Options options =
          new Gate.Options(
              inputs.trees(),
              site,
              debug.headers(),
              debug.directories(),
              debug.required(),
              scan.skipsUnreadable(),
              scan.maxUnpackedBytes(),
              progress);
      result = Gate.run(from, to, options);
    }
    Report report = waivers.applyTo(result.report());
    return reportOptions.emit(
        reportOptions.wantsHtml() ? report.withGrid(grid(result, site)) : report);
  }

  private static Grid grid(Gate.Result result, Optional<StatedVersion> site) {
    return result.client().isPresent() && site.isPresent()
        ? Matrix.grid().marking(result.client().get(), site.get().release())
        : Matrix.grid();
  }
}
