package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.matrix.conf.CheckedFile;
import org.slurmcompat.matrix.conf.ConfFile;
import org.slurmcompat.matrix.conf.ConfRoot;
import org.slurmcompat.matrix.conf.PlugStack;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.rules.Finding;

/** Recognises Slurm's configuration files in one tree, and hands them to their checks. */
final class Configuration {
  private static final Pattern OF_CONTROLLER =
      Pattern.compile("(?im)^[\uFEFF \\t]*(SlurmctldHost|ControlMachine|ClusterName)[ \\t]*=");
  private static final Pattern OF_DBD = Pattern.compile("(?im)^[\uFEFF \\t]*DbdHost[ \\t]*=");

  private record Read(ConfFile kind, Path file, CheckedFile checked) {}

  private final Tree tree;
  private final Survey survey;
  private final ConfRoot root;

  /** By the path under which Slurm opens each. */
  private final Map<Path, Read> files = new LinkedHashMap<>();

  /** The real paths of those files and of all that they include. */
  private final Set<Path> read = new HashSet<>();

  Configuration(Tree tree, Survey survey) {
    this.tree = tree;
    this.survey = survey;
    this.root = tree.confRoot();
  }

  /** The kind that a file of another name, such as cgroup.conf.new, has by its name or content. */
  static Optional<ConfFile> resembled(Item file, String text) {
    return Stream.of(file.name(), String.valueOf(file.real().getFileName()))
        .flatMap(
            name ->
                Arrays.stream(ConfFile.values())
                    .filter(kind -> name.matches("(?s)(.*[._-])?\\Q" + kind + "\\E(\\W.*)?")))
        .findFirst()
        .or(() -> byContent(text));
  }

  static Optional<ConfFile> byContent(String text) {
    if (OF_CONTROLLER.matcher(text).find()) {
      return Optional.of(ConfFile.SLURM);
    }
    return OF_DBD.matcher(text).find() ? Optional.of(ConfFile.SLURMDBD) : Optional.empty();
  }

  /** Judges a file with all that it includes, unless that has been done. */
  void check(ConfFile kind, Path file) throws IOException {
    if (files.containsKey(file)) {
      return;
    }
    CheckedFile checked = read(kind, file);
    files.put(file, new Read(kind, file, checked));
    checked.read().stream()
        .filter(path -> read.add(root.real(path)))
        .forEach(path -> survey.tally.count(Census.Kind.CONFIGURATION, tree.labelOf(path)));
    checked.verdict().findings().forEach(this::add);
    for (String gap : checked.verdict().unseen()) {
      survey.tally.gap(gap.replace(file.toString(), tree.labelOf(file)));
    }
    if (kind == ConfFile.SLURM && checked.conf().isPresent()) {
      survey.mpi.saw(checked.conf().get());
      Optional<Path> stack =
          checked.conf().get().value("PlugStackConfig").map(name -> root.resolve(file, name));
      if (stack.isPresent() && Files.isRegularFile(root.real(stack.get()))) {
        check(ConfFile.PLUGSTACK, tree.root().beside(stack.get()));
      }
    }
  }

  boolean hasRead(Item file) {
    return read.contains(file.real());
  }

  /**
   * Judges a file that one nearby includes, as a part of that one. Returns whether there is one.
   */
  boolean checkAsPart(Item part) {
    Path directory = part.met().resolveSibling("");
    for (Path place : List.of(directory, directory.resolveSibling(""))) {
      for (ConfFile kind : ConfFile.values()) {
        Path owner = place.resolve(kind.toString());
        if (owner.startsWith(root.directory())
            && Files.isRegularFile(root.real(owner))
            && checkAsPartOf(kind, owner, part)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Hands the plugins that the files name to {@code plugins}. */
  void request(Plugins plugins) {
    for (Read each : files.values()) {
      try {
        if (each.kind() == ConfFile.PLUGSTACK) {
          new NamedPlugins(tree, each.file(), ownerOf(each.file()), survey, plugins)
              .ofStack(PlugStack.read(each.file(), root));
        } else if (each.kind() == ConfFile.SLURM || each.kind() == ConfFile.SLURMDBD) {
          Optional<SlurmConf> conf = each.checked().conf();
          new NamedPlugins(tree, each.file(), conf, survey, plugins)
              .ofKeys(each.kind(), conf.orElseThrow());
        }
      } catch (IOException | InvalidPathException failure) {
        survey.tally.unreadable(
            "the plugins of %s cannot be read: %s"
                .formatted(tree.labelOf(each.file()), failure.getMessage()));
      }
    }
  }

  private boolean checkAsPartOf(ConfFile kind, Path owner, Item part) {
    CheckedFile checked;
    try {
      checked = read(kind, owner);
    } catch (IOException unreadable) {
      return false;
    }
    if (checked.read().stream().map(root::real).noneMatch(part.real()::equals)) {
      return false;
    }
    read.add(part.real());
    survey.tally.count(Census.Kind.CONFIGURATION, part.label());
    checked.verdict().findings().stream()
        .filter(it -> root.real(Path.of(it.subject())).equals(part.real()))
        .forEach(it -> survey.tally.add(it.withSubject(part.label())));
    return true;
  }

  /** The slurm.conf whose PluginDir a plugstack.conf goes by. */
  private Optional<SlurmConf> ownerOf(Path stack) throws IOException {
    Optional<SlurmConf> naming =
        files.values().stream()
            .flatMap(it -> it.checked().conf().stream())
            .filter(
                conf ->
                    conf.value("PlugStackConfig")
                        .map(name -> root.real(root.resolve(conf.file(), name)))
                        .equals(Optional.of(root.real(stack))))
            .findFirst();
    Path beside = stack.resolveSibling(ConfFile.SLURM.toString());
    return naming.isEmpty() && Files.isRegularFile(root.real(beside))
        ? read(ConfFile.SLURM, beside).conf()
        : naming;
  }

  private CheckedFile read(ConfFile kind, Path file) throws IOException {
    try {
      return CheckedFile.of(kind, file, root, survey.release());
    } catch (IllegalArgumentException meaningless) {
      throw new IOException(meaningless.getMessage(), meaningless);
    }
  }

  private void add(Finding finding) {
    survey.tally.add(finding.withSubject(tree.labelOf(Path.of(finding.subject()))));
  }
}
