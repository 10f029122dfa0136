package org.slurmcompat.matrix.conf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;

/** Gathers the site's files that commands look for beside their slurm.conf. */
final class ClientFiles {
  private static final String FILTER = "cli_filter.lua";
  private static final String STACK = "PlugStackConfig";
  private static final String FILTERS = "CliFilterPlugins";
  private static final String LUA = "(cli_filter/)?lua";
  private static final String PARAMETERS = "CliFilterParameters";

  private final SlurmConf conf;
  private final ClientReads reads;
  private final Selection selection;
  private final Map<String, String> files = new LinkedHashMap<>();

  ClientFiles(SlurmConf conf, ClientReads reads, Selection selection) {
    this.conf = conf;
    this.reads = reads;
    this.selection = selection;
  }

  /** The content of each file by its name. The selection learns what is left out. */
  Map<String, String> gather(ClientPlugins plugins) throws IOException {
    plugStack(plugins);
    if (selection.has(FILTERS, LUA)) {
      luaFilter();
    }
    for (Row row : reads.files()) {
      Path file = conf.file().resolveSibling(row.name());
      if (!Files.exists(file)) {
        continue;
      }
      if (!row.advice().isEmpty()) {
        selection.leaveOut(row.name(), row.advice());
      } else if (!copied(file, row.name())) {
        selection.leaveOut(row.name(), unreadable(file));
      }
    }
    return files;
  }

  private void plugStack(ClientPlugins plugins) {
    if (plugins.loaded().isEmpty()) {
      selection.set(STACK, "/dev/null");
    } else if (reads.release() == Release.V19_05) {
      // It does not look beside slurm.conf.
      selection.keep(STACK, plugins.stack().orElseThrow().toString());
    } else {
      selection.excuse(STACK);
      files.put(ClientPlugins.FILE, plugins.text());
    }
  }

  private void luaFilter() throws IOException {
    if (reads.release().isBefore(Release.V21_08)) {
      selection.drop(
          FILTERS, LUA, "these commands look for the script only where they were built to");
      return;
    }
    Optional<String> named = conf.option(PARAMETERS, "cli_filter_lua_path");
    if (named.isPresent() && selection.value(PARAMETERS).isPresent()) {
      return;
    }
    Path script = conf.file().resolveSibling(named.orElse(FILTER));
    if (!copied(script, FILTER)) {
      selection.drop(FILTERS, LUA, unreadable(script));
    } else if (named.isPresent()) {
      selection.leaveOut(PARAMETERS, reads.lacked() + "; its script is here as " + FILTER);
    }
  }

  private boolean copied(Path file, String name) throws IOException {
    boolean readable = Files.isRegularFile(file) && Files.isReadable(file);
    if (readable) {
      files.put(name, new String(Files.readAllBytes(file), UTF_8));
    }
    return readable;
  }

  private static String unreadable(Path file) {
    return "compat cannot read " + file;
  }
}
