package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.elf.Linkage;
import org.slurmcompat.abi.elf.Symbol;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.loader.Loaded;
import org.slurmcompat.abi.loader.Need;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmCommands;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.Vocabulary;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.software.Components;
import org.slurmcompat.matrix.software.Libraries;
import org.slurmcompat.matrix.software.PluginStamp;
import org.slurmcompat.matrix.software.Version;
import org.slurmcompat.matrix.software.Windows;

/** Judges one program, library or plugin by what the loader would give it. */
final class BinaryCheck {
  private static final Pattern DRMAA =
      Pattern.compile("(?i)DRMAA for Slurm (\\d{1,4}\\.\\d{1,4}\\.\\d{1,4})(?!\\d)");
  private static final Pattern SLURM_SYMBOL = Pattern.compile("slurm(db)?_.*");
  private static final String PMI_LIBRARY = "libpmi.so.0";
  private static final int SYMBOLS_NAMED = 3;

  private final Item file;
  private final Binary binary;
  private final List<Need> needs;
  private final Map<Path, SlurmLibrary> copies;
  private final Tree tree;
  private final Target target;
  private final List<Finding> findings = new ArrayList<>();

  /** The Slurm that the file's process will hold. */
  private Release runsWith;

  /** {@code copies} remembers the libraries of Slurm that earlier files led to. */
  BinaryCheck(
      Item file,
      Binary binary,
      List<Need> needs,
      Map<Path, SlurmLibrary> copies,
      Tree tree,
      Target target) {
    this.file = file;
    this.binary = binary;
    this.needs = needs;
    this.copies = copies;
    this.tree = tree;
    this.target = target;
    this.runsWith = target.slurm().release();
  }

  List<Finding> run(ElfFile elf) throws IOException {
    if (binary.stamp().isPresent()) {
      if (comesWithSlurm(binary.stamp().get())) {
        return List.of();
      }
      binary.stamp().get().check(file.label(), target.slurm()).ifPresent(findings::add);
    }
    Map<String, Need> ofSlurm = new LinkedHashMap<>();
    for (Need need : needs) {
      if (Libraries.isSlurms(need.baseName())) {
        ofSlurm.putIfAbsent(need.baseName(), need);
      }
    }
    for (Need need : ofSlurm.values()) {
      judge(need).ifPresent(finding -> findings.add(finding.withChain(chain(need))));
    }
    if (ofSlurm.values().stream().anyMatch(need -> need.by().by() == null)) {
      judgeAsCaller(elf);
    }
    needs.forEach(need -> judgeVersions(need, !ofSlurm.isEmpty() || binary.stamp().isPresent()));
    return findings;
  }

  /** After {@link #run}: the target, unless the file brings its own Slurm. */
  Release runsWith() {
    return runsWith;
  }

  private Optional<Finding> judge(Need need) throws IOException {
    String name = need.baseName();
    Release wanted = target.slurm().release();
    if (need.found().isEmpty()) {
      return isPmi(need) ? Optional.empty() : Libraries.needs(file.label(), name, wanted);
    }
    Loaded library = need.found().get();
    Optional<Release> release = copy(library).version().map(StatedVersion::release);
    Optional<Finding> alias = Libraries.alias(file.label(), name, library.linkage().soname());
    if (alias.isPresent() && Libraries.isSlurms(library.linkage().soname())) {
      String message = "needs %s, but gets %s under that name";
      return Optional.of(
          alias
              .get()
              .rule()
              .error(file.label(), message.formatted(name, library.linkage().soname())));
    }
    if (release.isPresent() && isSlurmsProgram()) {
      return window(release.get());
    }
    if (release.isPresent() && binary.stamp().isEmpty() && tree.keeps(library.path())) {
      runsWith = release.get();
      return ownCopy(release.get());
    }
    if (isPmi(need)) {
      return Optional.empty();
    }
    Optional<Finding> byName = Libraries.needs(file.label(), name, wanted);
    if (release.isEmpty() || name.startsWith("libslurm.so") || name.startsWith("libslurmdb.so")) {
      return byName.isPresent() ? byName : missingSymbols(need, library);
    }
    String message = "needs the %s of Slurm %s, which that of %s replaces";
    return release.get() == wanted
        ? missingSymbols(need, library)
        : byName.map(
            it -> it.rule().error(file.label(), message.formatted(name, release.get(), wanted)));
  }

  private SlurmLibrary copy(Loaded library) throws IOException {
    SlurmLibrary copy = copies.get(library.path());
    if (copy == null) {
      copy = SlurmLibrary.read(library.path());
      copies.put(library.path(), copy);
    }
    return copy;
  }

  /**
   * Such a plugin goes with the Slurm in whose directory it lies. Sites put their own there too.
   */
  private boolean comesWithSlurm(PluginStamp stamp) {
    String type = stamp.type().toLowerCase(Locale.ROOT).replaceFirst("/.*", "");
    String name = file.name().replaceFirst("^" + type + "_(.*)\\.so$", type + "/$1");
    return (stamp.isSpank() ? name.equals("spank/pbs") : Vocabulary.isSlurmsPlugin(name))
        && tree.root().real(file.real().resolveSibling(SlurmLibrary.PRIVATE_NAME)).isPresent();
  }

  /** Each release has its own libpmi under one name, so what that needs is no concern of users. */
  private static boolean isPmi(Need need) {
    return need.by().linkage().soname().equals(PMI_LIBRARY);
  }

  private boolean isSlurmsProgram() {
    return SlurmCommands.NAMES.contains(programName()) || isDaemon();
  }

  private boolean isDaemon() {
    return programName().matches("slurm(d|stepd|ctld|dbd|restd)|sackd");
  }

  /** Debian builds some daemons as slurmctld-wlm and the like. */
  private String programName() {
    return String.valueOf(file.real().getFileName()).replaceFirst("-wlm$", "");
  }

  private Optional<Finding> window(Release release) {
    Release wanted = target.slurm().release();
    return switch (programName()) {
      case "slurmctld", "slurmdbd" -> Windows.state(file.label(), release, wanted);
      case "slurmd", "slurmstepd" -> Windows.slurmd(file.label(), release, wanted);
      default -> Windows.client(file.label(), release, wanted);
    };
  }

  private Optional<Finding> ownCopy(Release release) {
    if (release == target.controller()) {
      return Optional.empty();
    }
    String message =
        "keeps Slurm %s, which %s still accepts".formatted(release, target.controller());
    return Windows.client(file.label(), release, target.controller())
        .or(() -> Optional.of(LoadRules.OWN_SLURM.warning(file.label(), message)));
  }

  /** The only trace of an older build where the library's name shows no release. */
  private Optional<Finding> missingSymbols(Need need, Loaded library) throws IOException {
    if (need.by().by() != null || binary.stamp().isPresent()) {
      return Optional.empty();
    }
    Set<String> missing = new TreeSet<>(binary.imports());
    missing.removeIf(SLURM_SYMBOL.asMatchPredicate().negate());
    missing.removeAll(copy(library).exports());
    for (Need other : needs) {
      if (!missing.isEmpty() && other.found().isPresent()) {
        try (ElfFile elf = ElfFile.open(other.found().get().path())) {
          Linkage.symbols(elf).stream()
              .filter(Symbol::defined)
              .forEach(s -> missing.remove(s.name()));
        }
      }
    }
    if (missing.isEmpty()) {
      return Optional.empty();
    }
    String names = String.join(", ", missing.stream().limit(SYMBOLS_NAMED).toList());
    int more = missing.size() - SYMBOLS_NAMED;
    String message =
        "%s has no %s%s".formatted(need.name(), names, more > 0 ? " and " + more + " more" : "");
    return Optional.of(LoadRules.SYMBOL_MISSING.error(file.label(), message));
  }

  private void judgeAsCaller(ElfFile elf) throws IOException {
    // One of pyslurm's modules makes the call for all, as a daemon does for its plugins.
    boolean hosted = binary.stamp().isPresent() || file.real().toString().contains("/pyslurm/");
    if (!hosted && !isSlurmsProgram() && !binary.linkage().soname().equals(PMI_LIBRARY)) {
      Libraries.init(file.label(), binary.imports(), runsWith).ifPresent(findings::add);
    }
    if (file.name().startsWith("libdrmaa")) {
      Matcher drmaa = DRMAA.matcher(elf.constants());
      if (drmaa.find()) {
        Components.drmaa(file.label(), Version.parse(drmaa.group(1)), runsWith)
            .ifPresent(findings::add);
      }
    }
  }

  /** The upgrade does not cause this, so it fails only software that has to do with Slurm. */
  private void judgeVersions(Need need, boolean usesSlurm) {
    List<String> missing = need.missingVersions();
    if (!missing.isEmpty() && !tree.leavesPackages(need)) {
      String message =
          "%s lacks %s".formatted(nameOf(need.found().orElseThrow()), String.join(", ", missing));
      findings.add(
          LoadRules.VERSION_MISSING
              .finding(usesSlurm ? Severity.ERROR : Severity.WARNING, file.label(), message)
              .withChain(chain(need)));
    }
  }

  private List<String> chain(Need need) {
    List<String> chain = new ArrayList<>();
    need.by().lineage().forEach(step -> chain.add(step.by() == null ? file.label() : nameOf(step)));
    chain.add(need.found().map(this::nameOf).orElse(need.name()));
    return chain;
  }

  private String nameOf(Loaded library) {
    return tree.provided().containsValue(library.path())
        ? library.name()
        : tree.root().nameOf(library.path());
  }
}
