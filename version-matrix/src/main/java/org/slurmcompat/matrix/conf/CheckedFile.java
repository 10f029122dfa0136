package org.slurmcompat.matrix.conf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

/**
 * One of Slurm's configuration files, as a release judges it.
 *
 * @param read the file and those that it includes
 * @param conf its entries; empty for plugstack.conf, which {@link PlugStack} reads
 */
public record CheckedFile(Verdict verdict, List<Path> read, Optional<SlurmConf> conf) {
  /**
   * Reads and judges a file.
   *
   * @param file the name under which Slurm opens it, since its neighbours lie beside that name
   * @throws IOException if it or a file that it includes cannot be read, or is no text
   */
  public static CheckedFile of(ConfFile kind, Path file, ConfRoot root, Release release)
      throws IOException {
    if (kind == ConfFile.PLUGSTACK) {
      return plugStack(PlugStack.read(file, root), release);
    }
    SlurmConf conf = SlurmConf.asReadBy(release, kind, file, root);
    Verdict verdict =
        kind == ConfFile.SLURM
            ? ConfCheck.check(conf, root, release)
            : companion(new Reading(kind, conf, release), root);
    return new CheckedFile(verdict, conf.files(), Optional.of(conf));
  }

  private static CheckedFile plugStack(PlugStack stack, Release release) {
    SlurmConf lines = new SlurmConf(stack.files().get(0), List.of(), List.of(), stack.files());
    Reading reading = new Reading(ConfFile.PLUGSTACK, lines, release);
    stack
        .fatal()
        .forEach(
            it ->
                reading.add("conf.syntax", Severity.ERROR, it.place(), it.key(), it.message(), ""));
    for (SlurmConf.Slip slip : stack.ignored()) {
      String message = slip.message() + ", so the line has no effect";
      reading.add("conf.syntax", Severity.WARNING, slip.place(), slip.key(), message, "");
    }
    return new CheckedFile(reading.verdict(), stack.files(), Optional.empty());
  }

  private static Verdict companion(Reading reading, ConfRoot root) throws IOException {
    Optional<SlurmConf> site = siteBeside(reading, root);
    KeyRules.check(reading);
    PluginRules.check(reading, root, key -> true);
    switch (reading.kind()) {
      case SLURMDBD -> DbdRules.check(reading, root);
      case CGROUP -> CgroupRules.check(reading, site);
      case GRES -> GresRules.check(reading, site);
      case TOPOLOGY -> TopologyRules.check(reading, site);
      case ACCT_GATHER -> GatherRules.check(reading, site);
      case JOB_CONTAINER -> ContainerRules.checkTmpfs(reading, site);
      case OCI -> ContainerRules.checkRuntime(reading);
      case SLURM, PLUGSTACK, MPI -> {}
    }
    Verdict verdict = ConfCheck.withoutEchoes(reading.verdict());
    return whyUnread(reading, root, site).map(why -> unread(reading, verdict, why)).orElse(verdict);
  }

  /** One that cannot be read is reported by its own check. */
  private static Optional<SlurmConf> siteBeside(Reading reading, ConfRoot root) {
    Path file = reading.conf().file().resolveSibling(ConfFile.SLURM.toString());
    try {
      return Files.isRegularFile(root.real(file))
          ? Optional.of(SlurmConf.asReadBy(reading.release(), ConfFile.SLURM, file, root))
          : Optional.empty();
    } catch (IOException unreadable) {
      reading.unseen(
          "%s was judged without the slurm.conf beside it.".formatted(reading.conf().file()));
      return Optional.empty();
    }
  }

  private static Optional<String> whyUnread(
      Reading reading, ConfRoot root, Optional<SlurmConf> site) {
    if (Vocabulary.keys(reading.kind(), reading.release()).isEmpty()) {
      return Optional.of("it is for later releases");
    }
    if (reading.kind() == ConfFile.TOPOLOGY && hasTopologyYaml(reading, root)) {
      return Optional.of("topology.yaml takes its place");
    }
    return site.map(
            conf ->
                switch (reading.kind()) {
                  case GRES ->
                      conf.items("GresTypes").isEmpty() ? "slurm.conf has no GresTypes" : "";
                  case TOPOLOGY ->
                      TopologyRules.lineKey(conf).isEmpty()
                          ? "no TopologyPlugin in slurm.conf uses it"
                          : "";
                  case JOB_CONTAINER ->
                      ContainerRules.usesTmpfs(conf)
                          ? ""
                          : "slurm.conf does not name the tmpfs plugin";
                  default -> "";
                })
        .filter(why -> !why.isEmpty());
  }

  static boolean hasTopologyYaml(Reading reading, ConfRoot root) {
    return reading.in("25.05..") && root.has(reading.conf().file().resolveSibling("topology.yaml"));
  }

  private static Verdict unread(Reading reading, Verdict verdict, String why) {
    String message = "Slurm %s does not read this file: %s".formatted(reading.release(), why);
    Finding note =
        Rules.get("conf.file-unread").note(reading.conf().file().toString(), message).atLine(1);
    return Verdict.of(
        Stream.concat(
                Stream.of(note),
                verdict.findings().stream()
                    .filter(it -> !it.rule().id().matches("conf.key-(new|missing)"))
                    .map(it -> it.atMost(Severity.WARNING)))
            .toList());
  }
}
