package org.slurmcompat.matrix.conf;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;

/** What one release's commands read of a site's configuration, and why a client gets no more. */
record ClientReads(Release release) {
  static final NameTable KEYS = load("client-keys.table");

  private static final NameTable FILES = load("client-files.table");

  /** Why the client's file does not get the site's value of a key; empty if it does. */
  Optional<String> objectionTo(String key) {
    Optional<Row> known = Vocabulary.key(key);
    if (known.isEmpty()) {
      return Optional.of("no release that compat knows has it");
    }
    if (!known.get().worksIn(release)) {
      return Optional.of(lacked());
    }
    return objectionIn(KEYS.find(key));
  }

  /** The same for one item of a key's list: a plugin or a flag. */
  Optional<String> objectionTo(String key, String item) {
    if (hasFlags(KEYS.rows(), key)) {
      return objectionIn(KEYS.find(flag(key, item)));
    }
    return Vocabulary.item(key, item)
        .map(row -> row.worksIn(release) ? Optional.<String>empty() : Optional.of(lacked()))
        .orElse(Optional.of("it does not come with any release that compat knows"));
  }

  /** Whether a key's items are judged one by one. Slurm skips an unknown item of any other key. */
  static boolean isSifted(String key) {
    return hasFlags(KEYS.rows(), key)
        || Vocabulary.namesPlugins(key)
        || hasFlags(Vocabulary.flags(), key);
  }

  /** The name of an item, without the value that it may have. */
  static String flag(String key, String item) {
    return key + "=" + item.replaceFirst("(?s)=.*", "");
  }

  /** The other files that these commands read. */
  Collection<Row> files() {
    return FILES.rows().stream().filter(row -> row.worksIn(release)).toList();
  }

  String lacked() {
    return "Slurm %s does not have it".formatted(release);
  }

  private Optional<String> objectionIn(Optional<Row> row) {
    if (row.isEmpty() || !row.get().worksIn(release)) {
      return Optional.of("no command of Slurm %s uses it".formatted(release));
    }
    return row.map(Row::advice).filter(reason -> !reason.isEmpty());
  }

  private static boolean hasFlags(Collection<Row> rows, String key) {
    return rows.stream().anyMatch(row -> row.name().startsWith(key + "="));
  }

  private static NameTable load(String resource) {
    return NameTable.load(ClientReads.class, resource, name -> name.toLowerCase(Locale.ROOT));
  }
}
