package org.slurmcompat.matrix.conf;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Severity;

/** What holds for each line of any file: its syntax, its keys, and the forms of its values. */
final class KeyRules {
  private final Reading reading;
  private final Release release;

  /** Slurm reads mpi.conf once for each plugin, and so skips what it does not know there. */
  private final Severity ofUnknown;

  /** Slurm looks into a text only if no later one overrides it. */
  private final Set<Entry> inEffect = new HashSet<>();

  private KeyRules(Reading reading) {
    this.reading = reading;
    this.release = reading.release();
    this.ofUnknown = reading.kind() == ConfFile.MPI ? Severity.WARNING : Severity.ERROR;
  }

  static void check(Reading reading) {
    new KeyRules(reading).run();
  }

  private void run() {
    Map<String, Entry> lastOfEachKey = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    reading.conf().entries().forEach(entry -> lastOfEachKey.put(entry.key(), entry));
    inEffect.addAll(lastOfEachKey.values());
    inEffect.addAll(reading.conf().all("SlurmctldHost"));
    for (String key : List.of("NodeName", "PartitionName")) {
      for (Entry line : NodeRules.withDefaults(reading.conf(), key)) {
        inEffect.addAll(Reading.inEffect(line));
      }
    }
    for (SlurmConf.Slip slip : reading.conf().slips()) {
      reading.add("conf.syntax", ofUnknown, slip.place(), slip.key(), slip.message(), "");
    }
    for (Entry entry : reading.conf().entries()) {
      if (key(entry.key(), entry)) {
        entry.attributes().forEach(it -> key(entry.key() + "." + it.key(), it));
      }
    }
  }

  /** Returns whether the release acts on the key. */
  private boolean key(String name, Entry entry) {
    String key = ConfReader.excerpt(entry.key());
    // A key with a dot in it must not pass for an attribute.
    Optional<Row> known =
        Vocabulary.key(reading.kind(), name).filter(unused -> !entry.key().contains("."));
    if (known.isEmpty()) {
      unknown(entry, key);
      return false;
    }
    Row row = known.get();
    if (row.worksIn(release)) {
      form(name, entry);
      flags(name, entry);
      return true;
    }
    if (row.ignored().contains(release)) {
      form(name, entry);
      obsolete(reading, entry, key, row);
    } else {
      String rule = row.arrivesAfter(release).isPresent() ? "conf.key-new" : "conf.key-removed";
      reading.add(rule, ofUnknown, entry, row.absence(key, release), row.advice());
    }
    return false;
  }

  private void unknown(Entry entry, String key) {
    List<String> keys = Vocabulary.keys(reading.kind(), release);
    boolean elsewhere = keys.stream().anyMatch(entry::is);
    String message =
        elsewhere
            ? "%s belongs on another kind of line".formatted(key)
            : "no release from %s knows %s".formatted(Release.oldest(), key);
    String remedy =
        Spelling.meant(entry.key(), keys)
            .filter(unused -> !elsewhere)
            .map(meant -> "Write %s, if that was meant.".formatted(meant))
            .orElse("");
    reading.add("conf.key-unknown", ofUnknown, entry, message, remedy);
  }

  private void form(String name, Entry entry) {
    Optional<ValueForm> form =
        ValueForm.of(reading.kind(), name, release)
            .filter(it -> it.isParsed() || inEffect.contains(entry))
            .filter(it -> !it.accepts(entry.value(), release));
    if (form.isEmpty()) {
      return;
    }
    String message = "%s is not %s".formatted(Reading.written(entry), form.get().description());
    if (reading.in("..20.11") && form.get().dropsItsLine(name)) {
      String outcome = "; %s leaves the whole line out, and 21.08 stops on it".formatted(release);
      reading.add("conf.value", Severity.WARNING, entry, message + outcome, "");
    } else if (form.get().isParsed() && reading.in("..20.11")) {
      reading.add(
          "conf.value",
          Severity.WARNING,
          entry,
          message + "; %s ignores it, and 21.08 stops on it".formatted(release),
          "");
    } else {
      reading.add("conf.value", Severity.ERROR, entry, message, "");
    }
  }

  private void flags(String name, Entry entry) {
    if (!inEffect.contains(entry) || name.contains(".")) {
      return;
    }
    List<String> listed =
        Vocabulary.flags().stream()
            .map(Row::name)
            .filter(flag -> flag.regionMatches(true, 0, name + "=", 0, name.length() + 1))
            .map(flag -> flag.substring(name.length() + 1))
            .toList();
    if (listed.isEmpty()) {
      return;
    }
    // Slurm logs a governor that it does not know, and takes its default ones.
    Severity severity = entry.is("CpuFreqGovernors") ? Severity.WARNING : Severity.ERROR;
    for (String item : entry.items()) {
      String written = entry.key() + "=" + ConfReader.excerpt(item);
      Optional<Row> known = Vocabulary.item(name, item);
      if (known.isPresent() && known.get().ignored().contains(release)) {
        obsolete(reading, entry, written, known.get());
      } else if (known.isPresent() && !known.get().worksIn(release)) {
        String message = known.get().absence(written, release);
        reading.add("conf.flag", severity, entry, message, known.get().advice());
      } else if (known.isEmpty() && !isAutobind(entry, item)) {
        String message = "no release from %s knows %s".formatted(Release.oldest(), written);
        String remedy =
            Spelling.meant(item, listed).map("Write %s, if that was meant."::formatted).orElse("");
        reading.add("conf.flag", severity, entry, message, remedy);
      }
    }
  }

  private static boolean isAutobind(Entry entry, String item) {
    return entry.is("TaskPluginParam") && item.matches("(?i)autobind=(none|threads|cores|sockets)");
  }

  static void obsolete(Reading reading, Entry entry, String what, Row row) {
    String state = row.arrivesAfter(reading.release()).isPresent() ? "ignored" : "obsolete";
    String reader = reading.kind() == ConfFile.SLURM ? "commands still start" : "it stops nothing";
    String message = "%s is %s in %s, but %s".formatted(what, state, reading.release(), reader);
    reading.add("conf.obsolete", Severity.WARNING, entry, message, row.advice());
  }
}
