package org.slurmcompat.matrix.conf;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.Table;

/**
 * A key whose value names plugins: a row of plugin-keys.table.
 *
 * @param shortIn the releases that take a name without its type
 */
record PluginKey(String type, Set<Release> shortIn, List<String> marks) {
  private static final Map<String, PluginKey> ALL =
      Table.rows(PluginKey.class, "plugin-keys.table", 5).stream()
          .collect(
              Collectors.toUnmodifiableMap(
                  row -> row.get(0) + ":" + row.get(1).toLowerCase(Locale.ROOT),
                  row ->
                      new PluginKey(
                          row.get(2), Table.releases(row.get(3)), List.of(row.get(4).split(" ")))));

  static Optional<PluginKey> find(ConfFile file, String key) {
    return Optional.ofNullable(ALL.get(file + ":" + key.toLowerCase(Locale.ROOT)));
  }

  /** The plugin that Slurm loads for a name, which may be short or of an earlier type. */
  String fullName(String written) {
    String name =
        written
            .replaceFirst("^crypto/", "cred/")
            .replaceFirst("^acct_gather_infiniband/", "acct_gather_interconnect/");
    if (type.equals("namespace")) {
      name = name.replaceFirst("^job_container/", "");
    }
    return name.contains("/") ? name : type + "/" + name;
  }

  boolean takesSeveral() {
    return marks.contains("list");
  }

  boolean takesOnlyShortNames() {
    return marks.contains("only-short");
  }

  boolean isLoadedByCommands(Release release) {
    return marks.contains("commands")
        && !(type.equals("select") && release.isAtLeast(Release.V25_05));
  }

  boolean oftenNamesASitesOwn() {
    return marks.contains("own");
  }
}
