package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.gate.Waivers;
import org.slurmcompat.abi.report.Grid;
import org.slurmcompat.abi.report.Report;
import org.slurmcompat.abi.scan.Scan;
import org.slurmcompat.gateway.diagnosis.Diagnosis;
import org.slurmcompat.gateway.diagnosis.Launchers;
import org.slurmcompat.gateway.diagnosis.Programs;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.rules.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Says whether things work together, why not, and what to do.",
    customSynopsis = {
      "compat check [--slurm-conf=FILE]                    this login node, live",
      "       compat check --client=VERSION --controller=VERSION  versions alone",
      "       compat check --target=VERSION PATH...               files, before an upgrade"
    },
    sortOptions = false,
    footer = "%nExit code: 0 compatible, 1 incompatible, 2 could not check.")
final class CheckCommand implements Callable<Integer> {
  private static final int MAX_TIMEOUT_SECONDS = 3600;

  @Mixin private VersionOptions versions = new VersionOptions();

  @Option(
      names = "--slurm-conf",
      paramLabel = "FILE",
      description = "The site's slurm.conf. With versions, it is judged as each of them reads it.")
  private @Nullable Path slurmConf;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The limit of each live probe. Default: ${DEFAULT-VALUE}.")
  private int timeoutSeconds = 10;

  @Option(
      names = "--target",
      paramLabel = "VERSION",
      description = "The Slurm that the site is to run.")
  private @Nullable String target;

  @Parameters(
      paramLabel = "PATH",
      description = "Software trees, packages, programs, Slurm's configuration, and scripts.")
  private List<Path> paths = new ArrayList<>();

  @Option(names = "--waivers", paramLabel = "FILE", description = "The findings to accept.")
  private @Nullable Path waiverFile;

  @Mixin private ScanOptions scanOptions = new ScanOptions();
  @Mixin private ReportOptions reportOptions = new ReportOptions();

  @Override
  public Integer call() throws IOException {
    Waivers waivers = waiverFile == null ? Waivers.NONE : Waivers.read(waiverFile);
    if (!paths.isEmpty() || scanOptions.hasRoot()) {
      return reportOptions.emit(files(waivers));
    }
    if (target == null && versions.isEmpty()) {
      return reportOptions.emit(waivers.applyTo(live()));
    }
    if (versions.isEmpty() && slurmConf == null) {
      throw new IllegalArgumentException(
          "nothing to check: name files or directories after --target");
    }
    Report report = waivers.applyTo(versions());
    return reportOptions.emit(
        reportOptions.wantsHtml()
            ? versions.grid(target).map(report::withGrid).orElse(report)
            : report);
  }

  private Report versions() throws IOException {
    return versions.report(target, slurmConf == null ? null : SlurmConf.read(slurmConf));
  }

  private Report files(Waivers waivers) throws IOException {
    if (target == null) {
      throw new IllegalArgumentException(
          "files are judged against a release; name it with --target");
    }
    StatedVersion slurm = StatedVersion.parse(target);
    Verdict ofVersions =
        versions.isEmpty() && slurmConf == null ? Verdict.CLEAN : versions().verdict();
    Scan scan = scanOptions.scan(paths, slurm);
    String what =
        paths.isEmpty()
            ? "the root"
            : paths.size() == 1 ? paths.get(0).toString() : paths.size() + " paths";
    Report found =
        Report.of(what + " under Slurm " + slurm, ofVersions.and(scan.verdict()))
            .with("files", scan.files())
            .with("checked", scan.checked());
    Report report = waivers.applyTo(scan.describe(found));
    // Waivers may have lifted the errors that stood in for what could not be read.
    if (report.verdict().compatible()
        && scan.unreadable().isPresent()
        && !scanOptions.skipsUnreadable()) {
      throw Scan.refusal(scan.unreadable().get());
    }
    return reportOptions.wantsHtml() ? report.withGrid(Matrix.grid()) : report;
  }

  private Report live() throws IOException {
    if (timeoutSeconds < 1 || timeoutSeconds > MAX_TIMEOUT_SECONDS) {
      throw new IllegalArgumentException(
          "--timeout is from 1 to %d seconds".formatted(MAX_TIMEOUT_SECONDS));
    }
    Programs programs = new Programs(System.getenv(), Duration.ofSeconds(timeoutSeconds));
    Diagnosis found = Diagnosis.of(programs, slurmConf);
    Set<StatedVersion> clients = found.clients().keySet();
    String commands =
        clients.isEmpty()
            ? "unknown"
            : clients.stream().map(StatedVersion::toString).collect(Collectors.joining(", "));
    String controller = found.controller().map(StatedVersion::toString).orElse("unknown");
    Report report =
        Report.of(
                "this host's commands and their controller",
                found.verdict().and(Launchers.onPath(programs)))
            .with("commands", commands)
            .with("controller", controller)
            .with("throughGateway", found.throughGateway())
            .with("configuration", found.source());
    if (!reportOptions.wantsHtml()) {
      return report;
    }
    Grid grid = Matrix.grid();
    if (found.controller().isPresent()) {
      for (StatedVersion client : clients) {
        grid = grid.marking(client.release(), found.controller().get().release());
      }
    }
    return report.withGrid(grid);
  }
}
