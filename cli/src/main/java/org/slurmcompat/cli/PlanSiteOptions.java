package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.gateway.diagnosis.Programs;
import org.slurmcompat.gateway.diagnosis.Survey;
import org.slurmcompat.gateway.observe.Status;
import org.slurmcompat.gateway.observe.StatusProtocol;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.ConfRoot;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.plan.Plan;
import org.slurmcompat.matrix.plan.Site;
import picocli.CommandLine.Option;

/** What compat plan is told of the site, and what it finds out for itself. */
final class PlanSiteOptions {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final List<String> PLACES =
      List.of("slurm.conf", "etc/slurm/slurm.conf", "etc/slurm-llnl/slurm.conf");

  @Option(
      names = {"--from", "--controller"},
      paramLabel = "VERSION",
      description = "slurmctld's version today. With it, the cluster is not asked.")
  private @Nullable String from;

  @Option(names = "--slurmdbd", paramLabel = "VERSION", description = "If it is not slurmctld's.")
  private @Nullable String slurmdbd;

  @Option(
      names = "--slurmd",
      paramLabel = "VERSION",
      description = "The same for nodes. Repeatable.")
  private List<String> slurmds = new ArrayList<>();

  @Option(
      names = "--client",
      paramLabel = "VERSION",
      description = "Commands that stay as they are, as in containers. Repeatable.")
  private List<String> clients = new ArrayList<>();

  @Option(
      names = "--gateway",
      paramLabel = "HOST:PORT",
      description =
          "The gateway on this host that counts the clients. Default without --from: "
              + HostPort.DEFAULT_GATEWAY
              + ".")
  private @Nullable String gateway;

  @Option(
      names = "--slurm-conf",
      paramLabel = "FILE",
      description = "The site's slurm.conf, or its directory. Slurm's other files lie beside it.")
  private @Nullable Path slurmConf;

  Site read(List<Path> paths, Optional<Path> image) throws IOException {
    Root root = image.isPresent() ? Root.of(image.get()) : Root.HOST;
    ConfRoot files =
        new ConfRoot(root.directory(), file -> root.real(file.toAbsolutePath()).orElse(file));
    Optional<Path> named = named(paths, image.map(unused -> root.directory()), files);
    Optional<Survey> live =
        from != null
            ? Optional.empty()
            : Optional.of(Survey.of(new Programs(System.getenv(), PATIENCE), named.orElse(null)));
    List<String> unseen = new ArrayList<>();
    List<Plan.Client> used = new ArrayList<>(counted(live.isPresent(), unseen));
    for (String client : clients) {
      used.add(
          new Plan.Client(
              StatedVersion.parse(client).release().toString(), "named with --client", null, null));
    }
    live.ifPresent(survey -> used.addAll(onPath(survey)));
    List<StatedVersion> nodes =
        slurmds.isEmpty()
            ? live.map(Survey::slurmds).orElse(List.of())
            : slurmds.stream().map(StatedVersion::parse).toList();
    if (live.isPresent() && nodes.isEmpty()) {
      unseen.add("sinfo told no node's version, so the controller's is assumed; see --slurmd.");
    }
    return new Site(
        from != null ? StatedVersion.parse(from) : live.orElseThrow().controller(),
        Optional.ofNullable(slurmdbd)
            .map(StatedVersion::parse)
            .or(() -> live.flatMap(Survey::slurmdbd)),
        nodes,
        used,
        named
            .or(
                () ->
                    live.isPresent()
                        ? live.get().slurmConf()
                        : image.isPresent() ? Optional.empty() : usual())
            .map(file -> file.toAbsolutePath().normalize()),
        files,
        unseen);
  }

  /** The slurm.conf that an option or a path leads to. */
  private Optional<Path> named(List<Path> paths, Optional<Path> image, ConfRoot files) {
    if (slurmConf != null) {
      return Optional.of(
          Files.isDirectory(slurmConf) ? slurmConf.resolve("slurm.conf") : slurmConf);
    }
    return Stream.concat(image.stream(), image.isPresent() ? Stream.empty() : paths.stream())
        .flatMap(
            path ->
                path.endsWith("slurm.conf") ? Stream.of(path) : PLACES.stream().map(path::resolve))
        .filter(files::has)
        .findFirst();
  }

  private static Optional<Path> usual() {
    try {
      return Optional.of(SlurmConf.locate(System.getenv()));
    } catch (NoSuchFileException none) {
      return Optional.empty();
    }
  }

  private List<Plan.Client> counted(boolean live, List<String> unseen) throws IOException {
    String without = "so it is not known who uses which release";
    if (gateway == null && !live) {
      unseen.add("No gateway was asked, %s; see --gateway and --client.".formatted(without));
      return List.of();
    }
    String address = gateway != null ? gateway : HostPort.DEFAULT_GATEWAY;
    Status status;
    try {
      status = StatusProtocol.ask(HostPort.parse(address));
    } catch (IOException absent) {
      if (gateway != null) {
        throw absent;
      }
      unseen.add("No gateway answers at %s, %s.".formatted(address, without));
      return List.of();
    }
    String source = "through the gateway since " + status.started();
    return status.clients().stream()
        .filter(client -> client.release().matches("\\d\\d\\.\\d\\d"))
        .map(
            client ->
                new Plan.Client(client.release(), source, client.requests(), client.lastSeen()))
        .toList();
  }

  /** Commands of the controller's release are the site's own, which each stop replaces. */
  private static List<Plan.Client> onPath(Survey survey) {
    return survey.clients().entrySet().stream()
        .filter(each -> each.getKey().release() != survey.controller().release())
        .map(
            each ->
                new Plan.Client(
                    each.getKey().release().toString(),
                    each.getValue().get(0).program().toString(),
                    null,
                    null))
        .toList();
  }
}
