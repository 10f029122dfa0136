package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

/** Judges a slurm.conf as one release reads it. */
public final class ConfCheck {
  /** Keys whose plugin some command loads. Only daemons load the others. */
  private static final List<String> COMMANDS_LOAD =
      List.of(
          "AuthType",
          "CredType",
          "HashPlugin",
          "TLSType",
          "AccountingStorageType",
          "CliFilterPlugins",
          "SelectType");

  private final SlurmConf conf;
  private final Release release;
  private final boolean withDaemons;
  private final List<Finding> findings = new ArrayList<>();

  private ConfCheck(SlurmConf conf, Release release, boolean withDaemons) {
    this.conf = conf;
    this.release = release;
    this.withDaemons = withDaemons;
  }

  /** What stops or changes any daemon or command. Each finding names its file and line. */
  public static Verdict check(SlurmConf conf, Release release) {
    return new ConfCheck(conf, release, true).run();
  }

  /** Only what concerns the commands. */
  public static Verdict forCommands(SlurmConf conf, Release release) {
    return new ConfCheck(conf, release, false).run();
  }

  private Verdict run() {
    conf.slips()
        .forEach(slip -> add("conf.syntax", Severity.ERROR, slip.place(), slip.message(), ""));
    for (Entry entry : conf.entries()) {
      if (isCheckpointing(entry)) {
        checkpointing(entry);
      } else if (key(entry.key(), entry)) {
        attributes(entry);
        entry.items().forEach(item -> item(entry, item));
      }
    }
    linearWithTree();
    return Verdict.of(findings);
  }

  /** Returns whether the release acts on the key, so that its value matters. */
  private boolean key(String name, Entry entry) {
    Optional<Row> known = Vocabulary.key(name);
    String key = ConfReader.excerpt(entry.key());
    if (known.isEmpty()) {
      String message = "no release from %s knows %s".formatted(Release.oldest(), key);
      add("conf.key-unknown", Severity.ERROR, entry.place(), message, "");
      return false;
    }
    Row row = known.get();
    if (row.worksIn(release)) {
      return true;
    }
    if (withDaemons && entry.is("FastSchedule") && !entry.value().equals("1")) {
      String message = "slurmctld %s stops on any FastSchedule but 1; commands ignore it";
      add(
          "conf.controller",
          Severity.ERROR,
          entry.place(),
          message.formatted(release),
          row.advice());
    } else if (row.ignored().contains(release)) {
      obsolete(entry, key, row);
    } else {
      String rule = row.arrivesAfter(release).isPresent() ? "conf.key-new" : "conf.key-removed";
      add(rule, Severity.ERROR, entry.place(), row.absence(key, release), row.advice());
    }
    return false;
  }

  private void attributes(Entry line) {
    if (line.is("NodeName") || line.is("PartitionName")) {
      line.attributes().forEach(attribute -> key(line.key() + "." + attribute.key(), attribute));
    }
  }

  private void item(Entry entry, String item) {
    boolean plugin = Vocabulary.namesPlugins(entry.key());
    if (plugin && !withDaemons && !commandsLoad(entry)) {
      return;
    }
    String written = entry.key() + "=" + ConfReader.excerpt(item);
    Optional<Row> known = Vocabulary.item(entry.key(), item);
    if (known.isEmpty()) {
      if (plugin) {
        add(
            "conf.plugin-foreign",
            Severity.WARNING,
            entry.place(),
            written + " is not Slurm's",
            "");
      }
    } else if (known.get().ignored().contains(release)) {
      obsolete(entry, written, known.get());
    } else if (!known.get().worksIn(release)) {
      String message = known.get().absence(written, release);
      String rule = plugin ? "conf.plugin" : "conf.flag";
      add(rule, Severity.ERROR, entry.place(), message, known.get().advice());
    }
  }

  private boolean commandsLoad(Entry entry) {
    return COMMANDS_LOAD.stream().anyMatch(entry::is)
        && !(entry.is("SelectType") && release.isAtLeast(Release.V25_05));
  }

  private boolean isCheckpointing(Entry entry) {
    return withDaemons
        && entry.is("CheckpointType")
        && !Vocabulary.pluginName("checkpoint", entry.value()).equals("checkpoint/none")
        && Vocabulary.item(entry.key(), entry.value())
            .filter(row -> row.worksIn(release))
            .isEmpty();
  }

  private void checkpointing(Entry entry) {
    String message = "Slurm %s has no %s".formatted(release, ConfReader.excerpt(entry.value()));
    add("conf.checkpoint", Severity.ERROR, entry.place(), message, "");
  }

  private void linearWithTree() {
    if (release.isAtLeast(Release.V24_05) && names("TopologyPlugin", "topology/tree")) {
      conf.entry("SelectType")
          .filter(entry -> names("SelectType", "select/linear"))
          .ifPresent(
              entry ->
                  add(
                      "conf.linear-tree",
                      Severity.ERROR,
                      entry.place(),
                      "Slurm %s refuses select/linear beside topology/tree".formatted(release),
                      ""));
    }
  }

  private boolean names(String key, String plugin) {
    return conf.value(key)
        .flatMap(value -> Vocabulary.item(key, value))
        .filter(row -> row.name().equals(plugin))
        .isPresent();
  }

  private void obsolete(Entry entry, String what, Row row) {
    String state = row.arrivesAfter(release).isPresent() ? "ignored" : "obsolete";
    String message = "%s is %s in %s, but commands still start".formatted(what, state, release);
    add("conf.obsolete", Severity.WARNING, entry.place(), message, row.advice());
  }

  private void add(String rule, Severity severity, Place place, String message, String advice) {
    Finding finding =
        Rules.get(rule).finding(severity, place.file().toString(), message).atLine(place.line());
    findings.add(advice.isEmpty() ? finding : finding.withRemedy(advice));
  }
}
