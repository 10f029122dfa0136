package org.slurmcompat.abi.gate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.slurmcompat.abi.files.Scratch;
import org.slurmcompat.abi.report.Report;
import org.slurmcompat.abi.scan.Scan;
import org.slurmcompat.abi.scan.Target;
import org.slurmcompat.abi.scan.Tree;
import org.slurmcompat.abi.scan.TreeScanner;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.software.Windows;

/** One verdict on replacing one set of packages with another. */
public final class Gate {
  /**
   * What is known of the site, and how closely to look.
   *
   * @param consumers the site's own programs, plugins, configuration and scripts
   * @param controller the release of a controller that this upgrade leaves as it is
   * @param headers if any, the base names of the files whose types are public
   * @param maxUnpackedBytes for each side
   */
  public record Options(
      List<Tree> consumers,
      Optional<StatedVersion> controller,
      Set<String> headers,
      List<Path> debugDirectories,
      boolean requireDebug,
      boolean skipUnreadable,
      long maxUnpackedBytes,
      LongConsumer progress) {}

  /** The report, and the release that the site's commands will have. */
  public record Result(Report report, Optional<Release> client) {}

  private final Side old;
  private final Side current;
  private final Options options;
  private final List<Tree> consumers;

  private Gate(Side old, Side current, Options options) {
    this.old = old;
    this.current = current;
    this.options = options;
    // Consumers were built for the old side, unless they ask for a name that only the new one has.
    Map<String, Path> provided = new HashMap<>(current.provided());
    provided.putAll(old.provided());
    this.consumers = options.consumers().stream().map(tree -> tree.providing(provided)).toList();
  }

  public static Result run(List<Path> from, List<Path> to, Options options) throws IOException {
    try (Scratch scratch = new Scratch()) {
      Side old = Side.read(from, scratch.newRoot("old"), options);
      Side current = Side.read(to, scratch.newRoot("new"), options);
      return new Result(
          new Gate(old, current, options).report(), current.slurm().map(StatedVersion::release));
    }
  }

  private Report report() throws IOException {
    Optional<StatedVersion> slurm = current.slurm().or(options::controller);
    if (old.libraries().isEmpty() && slurm.isEmpty()) {
      throw new IOException(
          "nothing to check: %s holds no library, and neither %s nor --controller gives a Slurm release"
              .formatted(old.label(), current.label()));
    }
    List<String> unreadable = new ArrayList<>(old.unreadable());
    unreadable.addAll(current.unreadable());
    Consumers users = Consumers.in(consumers, old, current, unreadable);
    requireRead(unreadable);
    Comparison comparison = new Comparison(old, current, users, options);
    List<String> unseen = new ArrayList<>(unreadable);
    if (!consumers.isEmpty() && users.isEmpty() && !old.libraries().isEmpty()) {
      unseen.add(
          "No consumer uses a library of %s, so all were compared in full.".formatted(old.label()));
    }
    if (slurm.isEmpty()) {
      unseen.add(
          "Neither %s nor --controller gives a Slurm release, so Slurm's own rules were not applied."
              .formatted(current.label()));
    }
    Optional<Scan> scan = slurm.isPresent() ? Optional.of(scan(slurm.get())) : Optional.empty();
    if (scan.isEmpty()) {
      requireRead(
          users.idle().stream()
              .map("nothing to check in %s: no program or library"::formatted)
              .toList());
    }
    Verdict verdict =
        new Verdict(windows(), unseen)
            .and(scan.isPresent() ? judged(scan.get(), slurm.orElseThrow()) : Verdict.CLEAN)
            .and(Verdict.of(users.stranded()))
            .and(comparison.verdict());
    Report report = comparison.describe(Report.of(name(old) + " to " + name(current), verdict));
    return scan.map(it -> it.describe(report)).orElse(report);
  }

  private List<Finding> windows() {
    List<Finding> findings = new ArrayList<>();
    Optional<Release> from = old.slurm().map(StatedVersion::release);
    Optional<Release> to = current.slurm().map(StatedVersion::release);
    if (to.isPresent() && options.controller().isPresent()) {
      Windows.client("commands", to.get(), options.controller().get().release())
          .ifPresent(findings::add);
    }
    if (from.isPresent() && to.isPresent() && current.keepsState()) {
      Windows.state("state files", from.get(), to.get()).ifPresent(findings::add);
    }
    return findings;
  }

  /** Scans the new side with the consumers, since either may hold what the other depends on. */
  private Scan scan(StatedVersion slurm) throws IOException {
    List<Tree> trees = Stream.concat(current.trees().stream(), consumers.stream()).toList();
    Scan scan = TreeScanner.scan(trees, target(slurm), options.progress());
    requireRead(scan.unreadable().stream().toList());
    return scan;
  }

  private Target target(StatedVersion slurm) {
    return new Target(slurm, options.controller().orElse(slurm).release());
  }

  /** What the scan found, without blaming the change for what it does not cause. */
  private Verdict judged(Scan scan, StatedVersion slurm) throws IOException {
    Set<Finding> before =
        old.slurm().isPresent() && old.slurm().equals(current.slurm())
            ? Set.copyOf(
                TreeScanner.scan(old.trees(), target(slurm), options.progress())
                    .verdict()
                    .findings())
            : Set.of();
    return new Verdict(
        scan.verdict().findings().stream()
            .map(it -> before.contains(it) ? inherited(it) : it)
            .map(it -> isOfAnotherPackage(it) ? it.atMost(Severity.WARNING) : it)
            .toList(),
        scan.verdict().unseen());
  }

  /** Whether slurm.conf names a plugin that the old side did not supply either. */
  private boolean isOfAnotherPackage(Finding finding) {
    return finding.rule().id().equals("load.plugin-missing")
        && !finding.key().equals("required")
        && !old.hasBinary(finding.chain().get(finding.chain().size() - 1));
  }

  /** A fault that both sides have, under one Slurm, is not the change's doing. */
  private static Finding inherited(Finding finding) {
    return finding
        .atMost(Severity.WARNING)
        .withMessage(finding.message() + " (as before the change)");
  }

  /** Waivers could lift the other findings, so damage stops the gate whatever the verdict. */
  private void requireRead(List<String> unreadable) throws IOException {
    if (!unreadable.isEmpty() && !options.skipUnreadable()) {
      throw Scan.refusal(unreadable.get(0));
    }
  }

  private static String name(Side side) {
    return side.label() + side.slurm().map(version -> " (Slurm " + version + ")").orElse("");
  }
}
