package org.slurmcompat.matrix.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.Table;
import org.slurmcompat.matrix.conf.ConfFile;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.plan.Plan.Client;
import org.slurmcompat.matrix.plan.Plan.Item;
import org.slurmcompat.matrix.plan.Plan.Stop;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.software.UpgradePath;
import org.slurmcompat.matrix.software.Windows;

/** Works out an upgrade, stop by stop. */
public final class Planner {
  /** Judges the site's programs and scripts under a release. */
  @FunctionalInterface
  public interface Scanner {
    Verdict scan(Release release) throws IOException;
  }

  private final Site site;
  private final Release target;
  private final Configuration configuration;
  private final Software software;
  private final boolean accounting;

  /** The releases under which a job that still runs may have started. */
  private final Set<Release> launchers = EnumSet.noneOf(Release.class);

  private final Set<Client> acceptedClients = new LinkedHashSet<>();
  private Release controller;
  private Release slurmdbd;

  private Planner(Site site, Release target, Scanner scanner, Optional<Path> directory)
      throws IOException {
    this.site = site;
    this.target = target;
    controller = site.controller().release();
    slurmdbd = site.slurmdbd().orElse(site.controller()).release();
    configuration = new Configuration(site, directory);
    software = new Software(scanner, site.root(), controller);
    accounting = site.slurmdbd().isPresent() || configuration.mayUseSlurmdbd(controller);
    launchers.add(controller);
    site.slurmds().forEach(slurmd -> launchers.add(slurmd.release()));
    acceptedClients.addAll(site.clients());
  }

  /**
   * Plans the way to a release.
   *
   * @param directory where to write each stop's configuration files, if anywhere
   * @throws IllegalArgumentException if no upgrade leads there from this site
   */
  public static Plan plan(Site site, Release target, Scanner scanner, Optional<Path> directory)
      throws IOException {
    Release today = site.controller().release();
    if (!today.isBefore(target)) {
      throw new IllegalArgumentException(
          today == target
              ? "the controller runs %s already".formatted(target)
              : "the controller runs %s, and Slurm cannot go back to %s".formatted(today, target));
    }
    site.slurmdbd()
        .flatMap(daemon -> Windows.controller("slurmctld", today, daemon.release()))
        .ifPresent(
            broken -> {
              throw new IllegalArgumentException(
                  "the site does not work as it is: slurmctld %s. %s"
                      .formatted(broken.message(), broken.remedy()));
            });
    if (directory.isPresent() && site.slurmConf().isEmpty()) {
      throw new IllegalArgumentException(
          "there are no files to write; name slurm.conf with --slurm-conf");
    }
    return new Planner(site, target, scanner, directory).plan();
  }

  private Plan plan() throws IOException {
    Plan.Start start =
        new Plan.Start(
            site.controller().toString(),
            accounting ? site.slurmdbd().orElse(site.controller()).toString() : null,
            (site.slurmds().isEmpty() ? List.of(site.controller()) : site.slurmds())
                .stream().map(StatedVersion::toString).distinct().toList(),
            site.clients(),
            configuration.originals(kind -> true));
    List<Release> path = UpgradePath.between(controller, target).releases();
    List<Stop> stops = new ArrayList<>();
    for (Release release : path.subList(1, path.size())) {
      stops.add(stop(release));
      controller = release;
      slurmdbd = slurmdbd.isBefore(release) ? release : slurmdbd;
      launchers.removeIf(launcher -> !release.accepts(launcher));
      launchers.add(release);
    }
    configuration.write();
    return new Plan(
        Plan.FORMAT,
        Plan.VERSION,
        path.get(0).toString(),
        target.toString(),
        start,
        stops,
        Stream.of(site.unseen(), configuration.unseen(), software.unseen())
            .flatMap(List::stream)
            .distinct()
            .toList());
  }

  private Stop stop(Release release) throws IOException {
    Configuration.Edition edition = configuration.advance(controller, slurmdbd, release);
    Software.Breakage breakage = software.at(release);
    List<Item> rebuild = new ArrayList<>(configuration.plugins(release));
    rebuild.removeIf(named -> breakage.rebuild().stream().anyMatch(it -> isOfOnePlugin(it, named)));
    rebuild.addAll(breakage.rebuild());
    List<Client> leaving = leaving(release, breakage.clients());

    Steps steps = new Steps(release);
    if (!edition.decisions().isEmpty()) {
      steps.decide(configuration.isWritten());
    }
    if (!rebuild.isEmpty()) {
      steps.rebuild(release == target);
    }
    if (!breakage.scripts().isEmpty()) {
      steps.fixScripts();
    }
    if (!leaving.isEmpty()) {
      steps.startGateway(leaving.stream().map(Client::release).distinct().toList());
    }
    daemons(steps, release, edition);
    return new Stop(
        release.toString(),
        edition.decisions(),
        edition.changes(),
        edition.files(kind -> true),
        rebuild,
        breakage.scripts(),
        leaving,
        notes(release, edition),
        steps.list());
  }

  /** The scan names a plugin's line or its file, and the configuration its line and path. */
  private static boolean isOfOnePlugin(Item scanned, Item named) {
    return scanned.place().equals(named.place())
        || scanned.file().endsWith("/" + named.key().replaceFirst(".*/", ""));
  }

  private void daemons(Steps steps, Release release, Configuration.Edition edition)
      throws IOException {
    List<Release> tooOld =
        launchers.stream().filter(it -> it.isBefore(release) && !release.accepts(it)).toList();
    if (!tooOld.isEmpty()) {
      if (controller == site.controller().release()) {
        steps.catchUp(tooOld, controller);
      }
      steps.awaitJobs(tooOld);
    }
    Release start = site.controller().release();
    if (release.isAtLeast(Release.V25_11) && !release.accepts(start)) {
      steps.nameOutputs(start);
    }
    if (accounting && slurmdbd.isBefore(release)) {
      steps.slurmdbd(
          configuration.read(ConfFile.SLURMDBD, release),
          configuration.originals(kind -> kind == ConfFile.SLURMDBD),
          edition.files(kind -> kind == ConfFile.SLURMDBD),
          slurmdbd.isBefore(Release.V20_11) && release.isAtLeast(Release.V20_11));
    }
    Optional<SlurmConf> conf = configuration.read(ConfFile.SLURM, release);
    List<Plan.ChangedFile> shared = edition.files(kind -> kind != ConfFile.SLURMDBD);
    steps.slurmctld(conf, configuration.originals(kind -> kind != ConfFile.SLURMDBD), shared);
    steps.slurmd(conf, shared);
    steps.clients(shared, accounting);
  }

  /** The clients that this stop is the first to refuse as too old. The site's own move with it. */
  private List<Client> leaving(Release release, List<Client> programs) {
    List<Client> leaving = new ArrayList<>();
    for (Client client : acceptedClients) {
      Release own = StatedVersion.parse(client.release()).release();
      if (own.isBefore(release) && !release.accepts(own)) {
        leaving.add(client);
      }
    }
    leaving.forEach(acceptedClients::remove);
    leaving.addAll(programs);
    return leaving;
  }

  private List<String> notes(Release release, Configuration.Edition edition) {
    List<String> notes = new ArrayList<>();
    notes.add(
        "Slurm %s accepts commands and nodes of %s.".formatted(release, Windows.accepted(release)));
    for (Client client : site.clients()) {
      Release own = StatedVersion.parse(client.release()).release();
      if (controller.isBefore(own) && release.accepts(own)) {
        notes.add("Commands of %s no longer need the gateway.".formatted(own));
      } else if (release == target && release.isBefore(own)) {
        notes.add("Commands of %s are still too new, and need the gateway.".formatted(own));
      }
    }
    notes.addAll(edition.notes());
    for (List<String> row : Table.rows(Planner.class, "notes.table", 2)) {
      Release since = Release.parse(row.get(0));
      if (controller.isBefore(since) && release.isAtLeast(since)) {
        notes.add(row.get(1));
      }
    }
    return notes.stream().distinct().toList();
  }
}
