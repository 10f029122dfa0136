package org.slurmcompat.matrix.conf;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;

/** The keys, listed values and plugins that each release knows in its configuration. */
public final class Vocabulary {
  private static final NameTable KEYS = load("keys.table");
  private static final NameTable VALUES = load("values.table");
  private static final NameTable PLUGINS = load("plugins.table");
  private static final NameTable FILE_KEYS = load("file-keys.table");

  private Vocabulary() {}

  /** A key of the top level, or an attribute such as {@code NodeName.Port}. */
  public static Optional<Row> key(String name) {
    return KEYS.find(name);
  }

  /** The same for any file. */
  static Optional<Row> key(ConfFile file, String name) {
    return (file == ConfFile.SLURM ? KEYS.find(name) : Optional.<Row>empty())
        .or(() -> FILE_KEYS.find(file + ":" + name))
        .or(() -> FILE_KEYS.find(file + ":" + onAnyLine(name)));
  }

  /** The row's name for an attribute that all of a file's lines share. */
  static String onAnyLine(String name) {
    return name.replaceFirst("^[^.]*+\\.", "*.");
  }

  /** The keys of a file that work in a release, attributes without their line's key. */
  static List<String> keys(ConfFile file, Release release) {
    return Stream.concat(
            file == ConfFile.SLURM ? KEYS.rows().stream() : Stream.empty(),
            FILE_KEYS.rows().stream().filter(row -> row.name().startsWith(file + ":")))
        .filter(row -> row.worksIn(release))
        .map(row -> row.name().replaceFirst(".*[:.]", ""))
        .toList();
  }

  /** Whether the key's items are plugins. */
  public static boolean namesPlugins(String key) {
    return PluginKey.find(ConfFile.SLURM, key).isPresent();
  }

  /** One item of a key's value: a plugin or a flag. Empty if no release's list has it. */
  public static Optional<Row> item(String key, String item) {
    return namesPlugins(key) ? plugin(pluginOf(key, item)) : VALUES.find(key + "=" + item);
  }

  /** A plugin of Slurm's, by its full name. */
  static Optional<Row> plugin(String name) {
    return PLUGINS.find(name.replaceFirst("^mpi/pmix_v\\d$", "mpi/pmix"));
  }

  /** The names of the plugins of one type that a release has. */
  static List<String> plugins(String type, Release release) {
    return PLUGINS.rows().stream()
        .filter(row -> row.name().startsWith(type + "/") && row.worksIn(release))
        .map(Row::name)
        .toList();
  }

  /** Every listed flag, named {@code Key=flag}. */
  static Collection<Row> flags() {
    return VALUES.rows();
  }

  /** Whether a plugin, such as {@code auth/munge}, may be one that comes with Slurm. */
  public static boolean isSlurmsPlugin(String name) {
    String type = name.substring(0, name.indexOf('/') + 1);
    return plugin(name).isPresent()
        || PLUGINS.rows().stream().noneMatch(row -> row.name().startsWith(type));
  }

  /** The full name of the plugin that a key names. */
  public static String pluginOf(String key, String written) {
    return PluginKey.find(ConfFile.SLURM, key)
        .orElseThrow()
        .fullName(written)
        .toLowerCase(Locale.ROOT);
  }

  /** A plugin's full name; slurm.conf may leave the type off. */
  static String pluginName(String type, String written) {
    return lowerCase(written.contains("/") ? written : type + "/" + written);
  }

  private static NameTable load(String resource) {
    return NameTable.load(Vocabulary.class, resource, Vocabulary::lowerCase);
  }

  private static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
