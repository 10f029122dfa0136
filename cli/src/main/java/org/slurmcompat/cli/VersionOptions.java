package org.slurmcompat.cli;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.report.Grid;
import org.slurmcompat.abi.report.Report;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.sites.SiteFeatures;
import org.slurmcompat.matrix.software.Scheduler;
import org.slurmcompat.matrix.software.SlurmSite;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The versions that compat check judges without looking at any host. */
final class VersionOptions {
  @Option(
      names = "--client",
      paramLabel = "VERSION",
      description = "The commands' version, as --version, a package or a log spells it.")
  private @Nullable String client;

  @Option(
      names = {"--controller", "--server"},
      paramLabel = "VERSION",
      description = "slurmctld's, or another scheduler's server's.")
  private @Nullable String controller;

  @Option(names = "--slurmd", paramLabel = "VERSION", description = "The nodes'. Repeatable.")
  private List<String> slurmds = new ArrayList<>();

  @Option(names = "--slurmdbd", paramLabel = "VERSION", description = "The accounting daemon's.")
  private @Nullable String slurmdbd;

  @Option(
      names = "--state",
      paramLabel = "VERSION",
      description = "The release that wrote the state which the daemons are to start on.")
  private @Nullable String state;

  @Option(
      names = "--scheduler",
      paramLabel = "NAME",
      description =
          "slurm, gridengine, torque or openpbs. Default: what the versions name, or slurm.")
  private @Nullable Scheduler scheduler;

  @Mixin private ComponentOptions components = new ComponentOptions();

  boolean isEmpty() {
    return client == null && controller == null && !namesMoreThanThePair();
  }

  /**
   * Judges all that was named.
   *
   * @param target stands for the controller if none was named
   * @param conf a slurm.conf that every named release is to read
   */
  Report report(@Nullable String target, @Nullable SlurmConf conf) {
    String server = controller != null ? controller : target;
    Scheduler named = scheduler(server);
    if (named == Scheduler.SLURM) {
      SlurmSite site =
          new SlurmSite(
              slurm(client),
              slurm(server),
              slurmds.stream().map(StatedVersion::parse).toList(),
              slurm(slurmdbd),
              slurm(state));
      return report(site, conf, target != null);
    }
    String name = named.name().toLowerCase(Locale.ROOT);
    if (client == null || server == null || namesMoreThanThePair() || conf != null) {
      throw new IllegalArgumentException(name + " takes --client and --server, and nothing else");
    }
    return Report.of(
        "%s client %s against server %s".formatted(name, client, server),
        Verdict.of(named.check("client", client, server).stream().toList()));
  }

  /** The grid with this pair marked, if the versions are a pair of Slurm's. */
  Optional<Grid> grid(@Nullable String target) {
    String server = controller != null ? controller : target;
    if (client == null || server == null || scheduler(server) != Scheduler.SLURM) {
      return Optional.empty();
    }
    return Optional.of(
        Matrix.grid()
            .marking(StatedVersion.parse(client).release(), StatedVersion.parse(server).release()));
  }

  private Report report(SlurmSite site, @Nullable SlurmConf conf, boolean hasTarget) {
    site.requireCounterparts(conf != null || !components.isEmpty() || hasTarget);
    Verdict verdict = site.windows().and(components.check(site, conf));
    List<String> parts = new ArrayList<>(site.parts());
    parts.addAll(components.parts());
    if (conf != null) {
      verdict = verdict.and(site.reading(conf)).and(Verdict.of(SiteFeatures.check(conf, site)));
      parts.add(conf.file().toString());
    }
    return Report.of(String.join(", ", parts), verdict);
  }

  private Scheduler scheduler(@Nullable String server) {
    Set<Scheduler> named = EnumSet.noneOf(Scheduler.class);
    Stream.of(client, server)
        .filter(Objects::nonNull)
        .forEach(text -> Scheduler.namedIn(text).ifPresent(named::add));
    if (scheduler != null) {
      return scheduler;
    }
    if (named.size() > 1) {
      throw new IllegalArgumentException("the client and the server are of different schedulers");
    }
    return named.stream().findFirst().orElse(Scheduler.SLURM);
  }

  private boolean namesMoreThanThePair() {
    return !slurmds.isEmpty() || slurmdbd != null || state != null || !components.isEmpty();
  }

  private static Optional<StatedVersion> slurm(@Nullable String text) {
    return Optional.ofNullable(text).map(StatedVersion::parse);
  }
}
