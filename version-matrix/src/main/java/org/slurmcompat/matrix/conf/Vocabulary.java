package org.slurmcompat.matrix.conf;

import static java.util.Map.entry;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;

/** The keys, listed values and plugins that each release knows in slurm.conf. */
public final class Vocabulary {
  private static final NameTable KEYS = load("keys.table");
  private static final NameTable VALUES = load("values.table");
  private static final NameTable PLUGINS = load("plugins.table");

  /** The keys whose values name plugins, and the type of those plugins. */
  private static final Map<String, String> PLUGIN_TYPES =
      Map.ofEntries(
          entry("accountingstoragetype", "accounting_storage"),
          entry("acctgatherenergytype", "acct_gather_energy"),
          entry("acctgatherfilesystemtype", "acct_gather_filesystem"),
          entry("acctgatherinterconnecttype", "acct_gather_interconnect"),
          entry("acctgatherprofiletype", "acct_gather_profile"),
          entry("authalttypes", "auth"),
          entry("authtype", "auth"),
          entry("burstbuffertype", "burst_buffer"),
          entry("checkpointtype", "checkpoint"),
          entry("clifilterplugins", "cli_filter"),
          entry("credtype", "cred"),
          entry("hashplugin", "hash"),
          entry("jobacctgathertype", "jobacct_gather"),
          entry("jobcomptype", "jobcomp"),
          entry("jobcontainertype", "job_container"),
          entry("jobsubmitplugins", "job_submit"),
          entry("mcsplugin", "mcs"),
          entry("mpidefault", "mpi"),
          entry("namespacetype", "namespace"),
          entry("nodefeaturesplugins", "node_features"),
          entry("preempttype", "preempt"),
          entry("prioritytype", "priority"),
          entry("proctracktype", "proctrack"),
          entry("schedulertype", "sched"),
          entry("selecttype", "select"),
          entry("switchtype", "switch"),
          entry("taskplugin", "task"),
          entry("tlstype", "tls"),
          entry("topologyplugin", "topology"));

  private Vocabulary() {}

  /** A key of the top level, or an attribute such as {@code NodeName.Port}. */
  public static Optional<Row> key(String name) {
    return KEYS.find(name);
  }

  /** Whether the key's items are plugins. */
  public static boolean namesPlugins(String key) {
    return PLUGIN_TYPES.containsKey(lowerCase(key));
  }

  /** One item of a key's value: a plugin or a flag. Empty if no release's list has it. */
  public static Optional<Row> item(String key, String item) {
    String type = PLUGIN_TYPES.get(lowerCase(key));
    return type == null
        ? VALUES.find(key + "=" + item)
        : PLUGINS.find(pluginName(type, item).replaceFirst("^mpi/pmix_v\\d$", "mpi/pmix"));
  }

  /** Every listed flag, named {@code Key=flag}. */
  static Collection<Row> flags() {
    return VALUES.rows();
  }

  /** Whether a plugin, such as {@code auth/munge}, may be one that comes with Slurm. */
  public static boolean isSlurmsPlugin(String name) {
    String type = name.substring(0, name.indexOf('/') + 1);
    return PLUGINS.find(name.replaceFirst("^mpi/pmix_v\\d$", "mpi/pmix")).isPresent()
        || PLUGINS.rows().stream().noneMatch(row -> row.name().startsWith(type));
  }

  /** The full name of the plugin that a key names. */
  public static String pluginOf(String key, String written) {
    return pluginName(Objects.requireNonNull(PLUGIN_TYPES.get(lowerCase(key)), key), written);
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
