package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.files.TreeWalk;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.software.PluginStamp;

/**
 * Judges plugins once the walk is over, when it is known which Slurm loads them, and which of them
 * the configuration asks for.
 */
final class Plugins {
  /** A line that makes Slurm load a plugin. */
  record Request(String file, int line, String key, Severity severity) {
    String place() {
      return file + ":" + line;
    }
  }

  private record Use(Item file, Tree tree, Optional<Installation> slurm, List<Request> requests) {}

  private final Survey survey;
  private final List<Installation> installations = new ArrayList<>();
  private final Map<Path, Use> uses = new LinkedHashMap<>();

  private final SpankOptions options = new SpankOptions();

  Plugins(Survey survey) {
    this.survey = survey;
  }

  void sawSlurm(Tree tree, Path directory) throws IOException {
    Installation.in(tree, directory, survey).ifPresent(installations::add);
  }

  /** Takes a plugin that the walk met. */
  void saw(Item file, Tree tree) {
    uses.putIfAbsent(file.real(), new Use(file, tree, Optional.empty(), List.of()));
  }

  /** Takes a plugin that a configuration names. */
  void requested(Tree tree, Path met, Optional<Installation> slurm, Request request)
      throws IOException {
    Path real = tree.root().real(met).orElse(met);
    Use earlier = uses.get(real);
    Item file =
        earlier != null
            ? earlier.file()
            : new Item(tree.labelOf(met), String.valueOf(met.getFileName()), real, met);
    Tree home = earlier != null ? earlier.tree() : tree;
    Optional<Linked> plugin = ElfFile.isElf(real) ? survey.link(file, home) : Optional.empty();
    if (plugin.isEmpty() || plugin.get().binary().stamp().isEmpty()) {
      String what =
          plugin.isEmpty()
              ? "no shared library"
              : "no plugin of Slurm: it lacks plugin_type or plugin_version";
      missing(
          request, tree.root().nameOf(met), "%s is %s".formatted(tree.root().nameOf(met), what));
      return;
    }
    if (earlier == null) {
      survey.tally.count(Census.Kind.BINARY, file.label());
    }
    List<Request> requests = new ArrayList<>(earlier == null ? List.of() : earlier.requests());
    requests.add(request);
    uses.put(real, new Use(file, home, slurm, requests));
  }

  void missing(Request request, String file, String message) {
    survey.tally.add(
        LoadRules.PLUGIN_MISSING
            .finding(request.severity(), request.file(), message)
            .atLine(request.line())
            .withKey(request.key())
            .withChain(List.of(request.file(), file)));
  }

  /** The Slurm for the files of a tree: the gate's new side, or the best of those in its root. */
  Optional<Installation> slurmOf(Tree tree) {
    return installations.stream()
        .filter(
            it ->
                it.tree().kind() == Tree.Kind.PACKAGES
                    || (it.tree().root().equals(tree.root()) && tree.provided().isEmpty()))
        .min(
            Comparator.comparing(
                    (Installation it) ->
                        it.tree().kind() != Tree.Kind.IMAGE && it.tree().keeps(it.library()))
                .thenComparing(it -> !it.stays(survey.target))
                .thenComparing(Installation::directory));
  }

  /** Whole once the plugins are judged. */
  SpankOptions options() {
    return options;
  }

  void judge() {
    for (Use use : uses.values()) {
      try {
        Optional<Request> request =
            use.requests().stream().min(Comparator.comparing(Request::severity));
        for (Finding finding : findings(use)) {
          survey.tally.add(request.map(it -> asRequested(finding, it)).orElse(finding));
        }
      } catch (IOException failure) {
        survey.tally.unreadable(TreeWalk.describe(use.file(), failure));
      }
    }
  }

  private List<Finding> findings(Use use) throws IOException {
    Linked plugin =
        survey
            .link(use.file(), use.tree())
            .filter(it -> it.binary().stamp().isPresent())
            .orElseThrow(() -> new IOException(use.file().label() + " changed during the scan"));
    Tree tree = plugin.tree();
    PluginStamp stamp = plugin.binary().stamp().orElseThrow();
    if (stamp.isSpank()) {
      options.saw(plugin);
    }
    Optional<Installation> beside =
        Installation.in(tree, plugin.file().real().resolveSibling(""), survey);
    Optional<Installation> slurm = use.slurm().or(() -> beside).or(() -> slurmOf(tree));
    PluginCheck check = new PluginCheck(plugin, slurm, survey);
    boolean own = beside.isPresent() && SlurmFiles.isPlugin(plugin.file(), stamp, tree.root());
    List<Finding> findings =
        new ArrayList<>(own ? check.ofSlurm(stamp, beside.orElseThrow()) : check.ofSite(stamp));
    if (!use.requests().isEmpty() && stamp.type().startsWith("mpi/pmix")) {
      boolean replaced =
          beside.filter(it -> !it.stays(survey.target) && !tree.keeps(it.library())).isPresent();
      findings.addAll(PmixCheck.of(plugin, replaced, survey));
    }
    return findings;
  }

  private static Finding asRequested(Finding finding, Request request) {
    List<String> chain = new ArrayList<>(List.of(request.place() + " (" + request.key() + ")"));
    chain.addAll(finding.chain().isEmpty() ? List.of(finding.subject()) : finding.chain());
    return finding.atMost(request.severity()).withChain(chain);
  }
}
