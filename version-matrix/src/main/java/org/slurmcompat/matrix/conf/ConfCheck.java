package org.slurmcompat.matrix.conf;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

/** Judges a slurm.conf as one release reads it. */
public final class ConfCheck {
  private ConfCheck() {}

  /** What stops or changes any daemon or command. Each finding names its file, line and key. */
  public static Verdict check(SlurmConf conf, Release release) {
    return check(conf, ConfRoot.HOST, release);
  }

  /** Only what concerns the commands. */
  public static Verdict forCommands(SlurmConf conf, Release release) {
    Reading reading = new Reading(ConfFile.SLURM, conf, release);
    KeyRules.check(reading);
    PluginRules.check(reading, ConfRoot.HOST, key -> key.isLoadedByCommands(release));
    SettingRules.check(reading);
    return reading.verdict();
  }

  static Verdict check(SlurmConf conf, ConfRoot root, Release release) {
    Reading reading = new Reading(ConfFile.SLURM, conf, release);
    KeyRules.check(reading);
    PluginRules.check(reading, root, key -> true);
    SettingRules.check(reading);
    if (isForClients(root.real(conf.file()))) {
      reading.unseen(
          conf.file() + " is from compat client-config, and was not judged for daemons.");
    } else {
      DaemonRules.check(reading);
      NodeRules.check(reading);
      companions(reading, root);
    }
    return withoutEchoes(reading.verdict());
  }

  private static boolean isForClients(Path file) {
    try {
      return Files.isRegularFile(file) && ClientConfig.wrote(file);
    } catch (IOException vanished) {
      throw new UncheckedIOException(vanished);
    }
  }

  private static void companions(Reading reading, ConfRoot root) {
    SlurmConf conf = reading.conf();
    if (TopologyRules.lineKey(conf).isPresent() && !CheckedFile.hasTopologyYaml(reading, root)) {
      companion(reading, root, ConfFile.TOPOLOGY, conf.entry("TopologyPlugin"));
    }
    if (GatherRules.isNeededBy(conf)) {
      companion(reading, root, ConfFile.ACCT_GATHER, conf.entry("AcctGatherProfileType"));
    }
    if (ContainerRules.usesTmpfs(conf) && reading.in("21.08..")) {
      Optional<Entry> entry = conf.entry("NamespaceType").or(() -> conf.entry("JobContainerType"));
      companion(reading, root, ConfFile.JOB_CONTAINER, entry);
    }
    for (String name :
        List.of(
            "topology.yaml",
            "namespace.yaml",
            "resources.yaml",
            "burst_buffer.conf",
            "helpers.conf")) {
      if (root.has(conf.file().resolveSibling(name))) {
        reading.unseen(conf.file().resolveSibling(name) + " is of a kind that is not checked.");
      }
    }
  }

  /** A slurm.conf that lies alone may be a copy, whose companions stayed where they belong. */
  private static void companion(
      Reading reading, ConfRoot root, ConfFile kind, Optional<Entry> cause) {
    Path file = reading.conf().file();
    if (root.has(file.resolveSibling(kind.toString()))) {
      return;
    }
    boolean alone =
        Arrays.stream(ConfFile.values())
            .noneMatch(it -> it != ConfFile.SLURM && root.has(file.resolveSibling(it.toString())));
    if (alone) {
      reading.unseen("%s needs a %s, and none lies beside it.".formatted(file, kind));
    } else {
      String message = "%s needs %s, which is not beside this file";
      Entry entry = cause.orElseThrow();
      reading.add(
          "conf.file-missing",
          Severity.ERROR,
          entry,
          message.formatted(Reading.written(entry), kind),
          "");
    }
  }

  /** A rule about one key's value says all that the tables would say of that key. */
  static Verdict withoutEchoes(Verdict verdict) {
    List<Finding> exact =
        verdict.findings().stream()
            .filter(it -> it.rule().id().matches("conf.(checkpoint|controller|value)"))
            .filter(it -> it.severity() == Severity.ERROR)
            .toList();
    return new Verdict(
        verdict.findings().stream()
            .filter(
                it ->
                    !it.rule().id().matches("conf.(obsolete|key-removed)")
                        || exact.stream().noneMatch(other -> isOfOneEntry(it, other)))
            .toList(),
        verdict.unseen());
  }

  private static boolean isOfOneEntry(Finding one, Finding other) {
    return one.line().equals(other.line())
        && one.key().equals(other.key())
        && one.subject().equals(other.subject());
  }
}
