package org.slurmcompat.matrix.conf;

import java.util.Optional;
import java.util.stream.Stream;

/** What the daemons demand of cgroup.conf, and of it beside slurm.conf. */
final class CgroupRules {
  private CgroupRules() {}

  static void check(Reading reading, Optional<SlurmConf> site) {
    reading
        .conf()
        .entry("TaskAffinity")
        .filter(it -> reading.in("21.08") && ValueForm.isTrue(it.value()))
        .ifPresent(
            it ->
                reading.badValue(
                    it, "was removed in 21.08", "Delete it, and add task/affinity to TaskPlugin."));
    site.ifPresent(conf -> beside(reading, conf));
  }

  private static void beside(Reading reading, SlurmConf site) {
    Optional<Entry> disabled = reading.with("CgroupPlugin", "disabled");
    if (disabled.isPresent()) {
      Stream.of("ProctrackType", "TaskPlugin", "JobAcctGatherType")
          .filter(key -> usesCgroups(site, key))
          .forEach(
              key ->
                  reading.conflict(
                      disabled.get(),
                      "does not go with the cgroup plugin of " + key + " in slurm.conf",
                      ""));
    } else if (usesCgroups(site, "TaskPlugin")
        && site.hasItem("JobAcctGatherParams", "OverMemoryKill")) {
      Stream.of("ConstrainRAMSpace", "ConstrainSwapSpace")
          .flatMap(key -> reading.entry(key).stream())
          .filter(it -> ValueForm.isTrue(it.value()))
          .forEach(
              it ->
                  reading.conflict(
                      it,
                      "does not go with JobAcctGatherParams=OverMemoryKill in slurm.conf",
                      "Take OverMemoryKill out; the cgroup enforces the limit."));
    }
  }

  private static boolean usesCgroups(SlurmConf site, String key) {
    return site.value(key).map(it -> it.contains("cgroup")).orElse(key.equals("ProctrackType"));
  }
}
