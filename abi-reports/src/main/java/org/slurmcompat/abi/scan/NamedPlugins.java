package org.slurmcompat.abi.scan;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.scan.Plugins.Request;
import org.slurmcompat.matrix.conf.ConfFile;
import org.slurmcompat.matrix.conf.Entry;
import org.slurmcompat.matrix.conf.PlugStack;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.conf.Vocabulary;
import org.slurmcompat.matrix.rules.Severity;

/** Finds the files of the plugins that one directory's configuration names, as Slurm seeks them. */
final class NamedPlugins {
  private static final List<String> ANY_PROGRAM =
      List.of("slurmctld", "slurmd", "slurmdbd", "srun", "sbatch", "squeue");

  private final Tree tree;
  private final Survey survey;
  private final Plugins plugins;
  private final Optional<Installation> slurm;

  /** Where Slurm looks, each as a directory of some tree. */
  private final List<Place> places = new ArrayList<>();

  private record Place(Tree tree, Path path) {}

  /** {@code conf} is the file that may set PluginDir, and {@code file} any of its directory. */
  NamedPlugins(Tree tree, Path file, Optional<SlurmConf> conf, Survey survey, Plugins plugins)
      throws IOException {
    this.tree = tree;
    this.survey = survey;
    this.plugins = plugins;
    List<String> named =
        conf.flatMap(it -> it.value("PluginDir")).stream()
            .flatMap(it -> Stream.of(it.split(":")))
            .filter(it -> it.startsWith("/"))
            .toList();
    this.slurm = slurm(file, named);
    named.forEach(name -> places.addAll(placesOf(name)));
    if (named.isEmpty()) {
      slurm.ifPresent(it -> places.add(new Place(it.tree(), it.directory())));
    }
  }

  /** The plugins of slurm.conf or slurmdbd.conf. */
  void ofKeys(ConfFile kind, SlurmConf conf) throws IOException {
    if (slurm.isEmpty()) {
      survey.tally.gap(
          tree.labelOf(conf.file())
              + ": no installed Slurm was found for it, so it is not known whether its plugins load.");
    }
    if (conf.entry("AuthType").isEmpty() && !conf.entries().isEmpty()) {
      ofKey(
          "auth/munge",
          new Request(tree.labelOf(conf.file()), 1, "AuthType", Severity.ERROR),
          kind);
    }
    for (Entry entry : conf.entries()) {
      if (!conf.entry(entry.key()).equals(Optional.of(entry))) {
        continue;
      }
      Request request =
          new Request(
              tree.labelOf(entry.place().file()),
              entry.place().line(),
              entry.key(),
              Severity.ERROR);
      String key = entry.is("StorageType") ? "AccountingStorageType" : entry.key();
      for (String item : Vocabulary.namesPlugins(key) ? entry.items() : List.<String>of()) {
        // The check of the file reports a plugin that the target does not have.
        if (Vocabulary.item(key, item).map(row -> row.worksIn(survey.release())).orElse(true)) {
          ofKey(Vocabulary.pluginOf(key, item), request, kind);
        }
      }
    }
  }

  void ofStack(PlugStack stack) throws IOException {
    for (PlugStack.Plugin plugin : stack.plugins()) {
      Request request =
          new Request(
              tree.labelOf(plugin.place().file()),
              plugin.place().line(),
              plugin.required() ? "required" : "optional",
              plugin.required() ? Severity.ERROR : Severity.WARNING);
      boolean absolute = plugin.path().startsWith("/");
      Optional<Place> found =
          absolute
              ? placesOf(plugin.path()).stream().filter(NamedPlugins::isFile).findFirst()
              : seek(plugin.path());
      if (found.isPresent()) {
        plugins.requested(found.get().tree(), found.get().path(), slurm, request);
      } else if (absolute || !places.isEmpty()) {
        plugins.missing(
            request,
            plugin.path(),
            "the %s plugin %s is not found%s"
                .formatted(request.key(), plugin.path(), absolute ? "" : " in " + searched()));
      } else {
        String sentence =
            "%s: %s was not judged, since neither PluginDir nor an installed Slurm says where it lies"
                .formatted(request.place(), plugin.path());
        if (plugin.required()) {
          survey.tally.unreadable(sentence);
        } else {
          survey.tally.gap(sentence);
        }
      }
    }
  }

  private void ofKey(String plugin, Request request, ConfFile kind) throws IOException {
    // Slurm has dropped many of these files, and does without them.
    if (!plugin.matches("\\w+/[\\w.-]+")
        || plugin.matches(".*/none|(route|topology)/default|topology/flat")) {
      return;
    }
    String fileName = plugin.replace('/', '_') + ".so";
    Optional<Place> found = seek(fileName);
    if (found.isPresent()) {
      plugins.requested(found.get().tree(), found.get().path(), slurm, request);
      return;
    }
    boolean own = Vocabulary.isSlurmsPlugin(plugin);
    Optional<Installation> lacking =
        slurm.filter(
            it ->
                !own
                    || it.tree().kind() == Tree.Kind.IMAGE
                    || (it.stays(survey.target) && it.tree().kind() != Tree.Kind.UPGRADED));
    if (lacking.isPresent()) {
      Severity severity =
          loadsHere(lacking.get(), plugin, kind) ? Severity.ERROR : Severity.WARNING;
      plugins.missing(
          new Request(request.file(), request.line(), request.key(), severity),
          fileName,
          "%s needs %s, which is not in %s".formatted(request.key(), fileName, searched()));
    }
  }

  /** All hosts share one slurm.conf, and each needs only the plugins of its own daemons. */
  private static boolean loadsHere(Installation slurm, String plugin, ConfFile kind) {
    List<String> hosts =
        kind == ConfFile.SLURMDBD
            ? List.of("slurmdbd")
            : switch (plugin.substring(0, plugin.indexOf('/'))) {
              case "auth",
                  "cred",
                  "hash",
                  "tls",
                  "select",
                  "mpi",
                  "cli_filter",
                  "accounting_storage" ->
                  ANY_PROGRAM;
              case "task", "proctrack", "jobacct_gather", "job_container", "namespace" ->
                  List.of("slurmd");
              default -> List.of("slurmctld");
            };
    return !slurm.programs(hosts).isEmpty() || slurm.programs(ANY_PROGRAM).isEmpty();
  }

  private Optional<Installation> slurm(Path file, List<String> pluginDirectories)
      throws IOException {
    Optional<Installation> scanned = plugins.slurmOf(tree);
    if (!tree.provided().isEmpty() || tree.kind() == Tree.Kind.PACKAGES) {
      return scanned;
    }
    List<Path> candidates = new ArrayList<>();
    pluginDirectories.forEach(name -> tree.root().find(name).ifPresent(candidates::add));
    // A copy of the configuration somewhere on this machine need not be meant for its Slurm.
    Path etc = file.resolveSibling("");
    if (!tree.root().equals(Root.HOST) || etc.toString().matches(".*/etc(/slurm[^/]*)?")) {
      candidates.addAll(Installation.placesFor(etc, tree.root()));
    }
    for (Path candidate : candidates) {
      Optional<Installation> found = Installation.in(tree, candidate, survey);
      if (found.isPresent()) {
        return found;
      }
    }
    return scanned;
  }

  /** Packages will be installed over what the root holds. */
  private List<Place> placesOf(String name) {
    return Stream.concat(
            slurm.map(Installation::tree).filter(it -> it.kind() == Tree.Kind.PACKAGES).stream(),
            Stream.of(tree))
        .distinct()
        .map(it -> new Place(it, it.confRoot().resolve(it.root().directory(), name)))
        .toList();
  }

  private Optional<Place> seek(String fileName) {
    return places.stream()
        .map(it -> new Place(it.tree(), it.path().resolve(fileName)))
        .filter(NamedPlugins::isFile)
        .findFirst();
  }

  private String searched() {
    return places.stream()
        .map(it -> it.tree().root().nameOf(it.path()))
        .distinct()
        .collect(joining(" or "));
  }

  private static boolean isFile(Place place) {
    return place.tree().root().real(place.path()).filter(Files::isRegularFile).isPresent();
  }
}
