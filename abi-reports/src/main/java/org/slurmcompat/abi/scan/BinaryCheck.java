package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.loader.Loaded;
import org.slurmcompat.abi.loader.Need;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.software.Components;
import org.slurmcompat.matrix.software.Libraries;
import org.slurmcompat.matrix.software.Version;
import org.slurmcompat.matrix.software.Windows;

/** Judges one program, library or plugin by the Slurm that the loader would give it. */
final class BinaryCheck {
  private static final Pattern DRMAA =
      Pattern.compile("(?i)DRMAA for Slurm (\\d{1,4}\\.\\d{1,4}\\.\\d{1,4})(?!\\d)");
  private static final String PMI_LIBRARY = "libpmi.so.0";
  private static final String IF_UPGRADED =
      " If this is the system that you upgrade, add --upgrade.";

  private final Linked linked;
  private final Item file;
  private final Binary binary;
  private final Tree tree;
  private final Survey survey;
  private final Target target;
  private final List<Finding> findings = new ArrayList<>();

  /** The Slurm that the file's process will hold. */
  private Release runsWith;

  BinaryCheck(Linked linked, Survey survey) {
    this.linked = linked;
    this.file = linked.file();
    this.binary = linked.binary();
    this.tree = linked.tree();
    this.survey = survey;
    this.target = survey.target;
    this.runsWith = target.slurm().release();
  }

  List<Finding> run() throws IOException {
    for (Need need : linked.ofSlurm()) {
      judge(need).ifPresent(finding -> findings.add(finding.withChain(linked.chain(need))));
    }
    boolean linkable =
        findings.stream()
            .noneMatch(
                it -> it.severity() == Severity.ERROR && !it.rule().id().startsWith("window."));
    if (linked.ofSlurm().stream().anyMatch(need -> need.by().by() == null)) {
      judgeAsCaller();
    }
    LoadCheck load = new LoadCheck(linked, survey.binder, survey.tally);
    List<Finding> ofLibraries = load.libraries();
    findings.addAll(ofLibraries);
    // One that has to be rebuilt lacks more than symbols, and a plugin gets them from its host.
    if (linkable
        && binary.stamp().isEmpty()
        && ofLibraries.stream().noneMatch(it -> it.rule().equals(LoadRules.VERSION_MISSING))) {
      findings.addAll(load.symbols(runsWith));
    }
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
      return absent(need);
    }
    Loaded library = need.found().get();
    Optional<Release> release = survey.copy(library.path()).version().map(StatedVersion::release);
    Optional<Finding> alias = Libraries.alias(file.label(), name, library.linkage().soname());
    if (alias.isPresent() && Libraries.isSlurms(library.linkage().soname())) {
      String message = "needs %s, but gets %s under that name";
      return Optional.of(
          alias
              .get()
              .rule()
              .error(file.label(), message.formatted(name, library.linkage().soname())));
    }
    if (release.isPresent() && SlurmFiles.isProgram(file)) {
      return window(release.get()).map(this::withHint);
    }
    if (release.isPresent() && binary.stamp().isEmpty() && tree.keeps(library.path())) {
      runsWith = release.get();
      return ownCopy(release.get()).map(it -> tree.kind() == Tree.Kind.IMAGE ? withHint(it) : it);
    }
    if (isPmi(need)) {
      return Optional.empty();
    }
    Optional<Finding> byName = Libraries.needs(file.label(), name, wanted);
    if (release.isEmpty() || name.startsWith("libslurm.so") || name.startsWith("libslurmdb.so")) {
      return byName;
    }
    String message = "needs the %s of Slurm %s, which that of %s replaces";
    return release.get() == wanted
        ? Optional.empty()
        : byName.map(
            it ->
                it.rule()
                    .error(file.label(), message.formatted(name, release.get(), wanted))
                    .causedBy(name));
  }

  /** An upgrade brings the target's libraries, but not to an image or to an older Slurm. */
  private Optional<Finding> absent(Need need) {
    Optional<Finding> byName =
        isPmi(need)
            ? Optional.empty()
            : Libraries.needs(file.label(), need.baseName(), target.slurm().release());
    boolean staysAbsent =
        tree.kind() == Tree.Kind.IMAGE
            || (SlurmFiles.isProgram(file) && tree.kind() != Tree.Kind.PACKAGES);
    return staysAbsent
        ? byName
            .filter(it -> it.severity() == Severity.ERROR)
            .or(() -> Optional.of(LoadCheck.missing(file.label(), need.name(), List.of())))
        : byName;
  }

  private Finding withHint(Finding finding) {
    boolean mayBeUpgraded =
        tree.provided().isEmpty()
            && tree.kind() != Tree.Kind.PACKAGES
            && !tree.upgraded().keeps(file.real());
    return mayBeUpgraded ? finding.withRemedy(finding.remedy() + IF_UPGRADED) : finding;
  }

  /** Each release has its own libpmi under one name, so what that needs is no concern of users. */
  private static boolean isPmi(Need need) {
    return need.by().linkage().soname().equals(PMI_LIBRARY);
  }

  private Optional<Finding> window(Release release) {
    Release wanted = target.slurm().release();
    return switch (SlurmFiles.programName(file)) {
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

  private void judgeAsCaller() throws IOException {
    // One of pyslurm's modules makes the call for all, as a daemon does for its plugins.
    boolean hosted = binary.stamp().isPresent() || file.real().toString().contains("/pyslurm/");
    if (!hosted && !SlurmFiles.isProgram(file) && !SlurmFiles.isLibrary(file)) {
      Libraries.init(file.label(), binary.imports(), runsWith).ifPresent(findings::add);
    }
    if (file.name().startsWith("libdrmaa")) {
      Matcher drmaa;
      try (ElfFile elf = ElfFile.open(file.real(), file.label())) {
        drmaa = DRMAA.matcher(elf.constants());
      }
      if (drmaa.find()) {
        Components.drmaa(file.label(), Version.parse(drmaa.group(1)), runsWith)
            .ifPresent(findings::add);
      }
    }
  }
}
