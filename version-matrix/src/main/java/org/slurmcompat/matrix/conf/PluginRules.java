package org.slurmcompat.matrix.conf;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Severity;

/** Whether the release has the plugins that a file names, under the names that it gives them. */
final class PluginRules {
  /** The types for which no release reads "none" anywhere in the value as no plugin. */
  private static final List<String> WITHOUT_NONE =
      List.of(
          "auth",
          "cred",
          "hash",
          "tls",
          "preempt",
          "priority",
          "proctrack",
          "sched",
          "select",
          "cgroup",
          "prep",
          "job_submit",
          "burst_buffer",
          "node_features",
          "certmgr",
          "certgen");

  private final Reading reading;
  private final ConfRoot root;
  private final Release release;

  private PluginRules(Reading reading, ConfRoot root) {
    this.reading = reading;
    this.root = root;
    this.release = reading.release();
  }

  static void check(Reading reading, ConfRoot root, Predicate<PluginKey> isLoaded) {
    PluginRules rules = new PluginRules(reading, root);
    for (Entry entry : reading.conf().entries()) {
      PluginKey.find(reading.kind(), entry.key())
          .filter(isLoaded)
          .filter(unused -> rules.counts(entry))
          .ifPresent(key -> rules.entry(entry, key));
    }
  }

  /** Of two entries for one key the last counts, and of a key and its old name the new one. */
  private boolean counts(Entry entry) {
    if (entry.is("JobContainerType") && reading.in("25.11..")) {
      return reading.entry("NamespaceType").isEmpty();
    }
    return reading.entry(entry.key()).equals(Optional.of(entry))
        && !entry.is("CheckpointType")
        && !(entry.is("DefaultStorageType") && reading.entry("AccountingStorageType").isPresent())
        && !(entry.is("CryptoType") && reading.entry("CredType").isPresent())
        && !(entry.is("AcctGatherInfinibandType")
            && reading.entry("AcctGatherInterconnectType").isPresent());
  }

  private void entry(Entry entry, PluginKey key) {
    if (entry.is("CgroupPlugin") && isCgroupWord(entry)) {
      return;
    }
    if (entry.is("TopologyPlugin")
        && entry.value().equalsIgnoreCase("default")
        && reading.in("25.05..")) {
      return;
    }
    if (reading.in("23.11..")
        && !entry.is("StorageType")
        && !WITHOUT_NONE.contains(key.type())
        && entry.value().toLowerCase(Locale.ROOT).contains("none")) {
      return;
    }
    for (String item : key.takesSeveral() ? entry.items() : List.of(entry.value())) {
      plugin(entry, key, item);
    }
  }

  private boolean isCgroupWord(Entry entry) {
    if (entry.value().equals("disabled") && reading.in("..23.11")) {
      error(entry, "CgroupPlugin=disabled came in 24.05, after " + release, "");
    }
    return List.of("autodetect", "disabled").contains(entry.value());
  }

  private void plugin(Entry entry, PluginKey key, String item) {
    String written = entry.key() + "=" + ConfReader.excerpt(item);
    String name = key.fullName(item);
    Optional<Row> known =
        Vocabulary.plugin(name)
            .filter(row -> name.startsWith(row.name()) && name.startsWith(key.type() + "/"));
    if (known.isEmpty()) {
      foreign(entry, key, name, written);
    } else if (known.get().ignored().contains(release)) {
      KeyRules.obsolete(reading, entry, written, known.get());
    } else if (!known.get().worksIn(release)) {
      error(entry, known.get().absence(written, release), known.get().advice());
    } else if (item.contains("/") ? key.takesOnlyShortNames() : !key.shortIn().contains(release)) {
      error(
          entry,
          "Slurm %s does not find %s under that name".formatted(release, written),
          "Write %s=%s.".formatted(entry.key(), asWritten(key, name)));
    }
  }

  private void foreign(Entry entry, PluginKey key, String name, String written) {
    List<String> own = Vocabulary.plugins(key.type(), release);
    Optional<String> meant = Spelling.meant(name, own);
    boolean ofThisType = name.startsWith(key.type() + "/") && name.matches("\\w++/[\\w.-]++");
    if (ofThisType && (isInstalled(name) || (meant.isEmpty() && key.oftenNamesASitesOwn()))) {
      reading.add("conf.plugin-foreign", Severity.WARNING, entry, written + " is not Slurm's", "");
      return;
    }
    String remedy =
        meant
            .map(it -> "Write %s, if that was meant.".formatted(asWritten(key, it)))
            .orElse(
                "Name one of %s. A plugin of your own passes where PluginDir leads to its file."
                    .formatted(
                        own.stream()
                            .map(it -> asWritten(key, it))
                            .collect(Collectors.joining(", "))));
    error(entry, "%s names no plugin of Slurm %s".formatted(written, release), remedy);
  }

  private boolean isInstalled(String name) {
    Path file = reading.conf().file();
    return reading.conf().value("PluginDir").stream()
        .flatMap(directories -> Stream.of(directories.split(":")))
        .anyMatch(it -> root.has(root.resolve(file, it + "/" + name.replace('/', '_') + ".so")));
  }

  private static String asWritten(PluginKey key, String name) {
    return key.takesOnlyShortNames() ? name.substring(key.type().length() + 1) : name;
  }

  private void error(Entry entry, String message, String remedy) {
    if (entry.is("JobCompType") && reading.in("..22.05")) {
      String outcome = message + "; slurmctld starts, and logs no completed job";
      reading.add("conf.plugin", Severity.WARNING, entry, outcome, remedy);
    } else {
      reading.add("conf.plugin", Severity.ERROR, entry, message, remedy);
    }
  }
}
