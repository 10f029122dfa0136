package org.slurmcompat.matrix.plan;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.Table;
import org.slurmcompat.matrix.conf.ConfFile;
import org.slurmcompat.matrix.conf.Entry;
import org.slurmcompat.matrix.conf.SlurmConf;

/** A row of changes.table, which explains the fields. */
record Change(
    ConfFile file,
    String key,
    List<String> values,
    String condition,
    Release from,
    Action action,
    String argument,
    String reason) {
  enum Action {
    DELETE,
    DROP,
    WRITE,
    RENAME,
    MOVE
  }

  static final List<Change> ALL =
      Table.rows(Change.class, "changes.table", 7).stream().map(Change::of).toList();

  private static Change of(List<String> row) {
    String[] action = (row.get(5) + " ").split(" ", 2);
    return new Change(
        ConfFile.named(row.get(0)).orElseThrow(),
        row.get(1),
        List.of(row.get(2).split(" ")),
        row.get(3),
        Release.parse(row.get(4)),
        Action.valueOf(action[0].toUpperCase(Locale.ROOT)),
        action[1].strip(),
        row.get(6));
  }

  /** Whether it keeps a default that the release changes. */
  boolean isForAnAbsentKey() {
    return values.contains("-");
  }

  boolean matches(Entry entry) {
    return entry.is(key) && (values.contains("*") || entry.items().stream().anyMatch(this::isFor));
  }

  boolean isFor(String item) {
    return values.stream().anyMatch(item::equalsIgnoreCase);
  }

  boolean holdsAt(Optional<SlurmConf> site) {
    String[] keyAndWord = condition.split(" has ", 2);
    return condition.isEmpty()
        || site.flatMap(conf -> conf.value(keyAndWord[0]))
            .filter(value -> value.contains(keyAndWord[1]))
            .isPresent();
  }
}
