package org.slurmcompat.abi.scan;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.software.Components;
import org.slurmcompat.matrix.software.Components.PmixPlugin;
import org.slurmcompat.matrix.software.Version;

/** Judges Open MPI once the scan is over, when it is known what the site offers it. */
final class MpiCheck {
  private record Install(String label, Version version) {}

  private final Map<Path, Install> installs = new HashMap<>();
  private boolean sawPlugins;
  private boolean sawPmix;
  private boolean pmixIsDefault;

  void saw(Item file, Binary binary) {
    binary
        .openMpi()
        .ifPresent(it -> installs.putIfAbsent(file.real(), new Install(file.label(), it)));
    sawPlugins |= file.name().equals(SlurmLibrary.PRIVATE_NAME);
    sawPmix |= binary.stamp().filter(stamp -> stamp.type().startsWith("mpi/pmix")).isPresent();
  }

  void saw(SlurmConf conf) {
    pmixIsDefault |= conf.value("MpiDefault").orElse("").matches("(?i)(mpi/)?pmix.*");
  }

  List<Finding> findings(StatedVersion slurm) {
    return installs.values().stream()
        .flatMap(it -> Components.openMpi(it.label(), it.version(), slurm, plugin()).stream())
        .toList();
  }

  private PmixPlugin plugin() {
    if (sawPlugins && !sawPmix) {
      return PmixPlugin.ABSENT;
    }
    if (pmixIsDefault) {
      return PmixPlugin.DEFAULT;
    }
    return sawPmix ? PmixPlugin.INSTALLED : PmixPlugin.UNKNOWN;
  }
}
