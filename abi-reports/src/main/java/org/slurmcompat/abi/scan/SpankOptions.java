package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** The options that the scanned SPANK plugins may add to sbatch, salloc and srun. */
final class SpankOptions {
  private final Map<String, String> constantsByPlugin = new LinkedHashMap<>();
  private final List<String> scripted = new ArrayList<>();

  void saw(Linked plugin) throws IOException {
    String label = plugin.file().label();
    try (ElfFile elf = ElfFile.open(plugin.file().real(), label)) {
      constantsByPlugin.put(label, elf.constants());
    }
    if (plugin.binary().imports().stream().anyMatch(name -> name.startsWith("luaL_"))) {
      scripted.add(label);
    }
  }

  /** Lifts the finding of an option that is not Slurm's, if a plugin holds its name. */
  Finding revised(Finding finding) {
    if (!finding.rule().id().equals("script.option-foreign")
        || !finding.key().startsWith("--")
        || !finding.message().matches("(?s)(sbatch|salloc|srun) .*")) {
      return finding;
    }
    String name = finding.key().substring(2) + "\0";
    for (Map.Entry<String, String> plugin : constantsByPlugin.entrySet()) {
      if (plugin.getValue().contains("\0" + name) || plugin.getValue().startsWith(name)) {
        return finding
            .atMost(Severity.NOTE)
            .withMessage(finding.message() + "; " + plugin.getKey() + " has that name");
      }
    }
    return scripted.isEmpty()
        ? finding
        : finding
            .atMost(Severity.WARNING)
            .withMessage(finding.message() + "; a script of " + scripted.get(0) + " may add it");
  }
}
