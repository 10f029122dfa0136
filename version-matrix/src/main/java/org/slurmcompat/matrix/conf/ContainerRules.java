package org.slurmcompat.matrix.conf;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What nodes demand of job_container.conf, and container jobs of oci.conf. */
final class ContainerRules {
  private ContainerRules() {}

  static boolean usesTmpfs(SlurmConf site) {
    return site.value("NamespaceType")
        .or(() -> site.value("JobContainerType"))
        .filter(name -> name.endsWith("tmpfs"))
        .isPresent();
  }

  static void checkTmpfs(Reading reading, Optional<SlurmConf> site) {
    for (List<Entry> lines : NodeLines.of(reading, "BasePath", site)) {
      Optional<Entry> base = Optional.empty();
      Optional<Entry> directories = Optional.empty();
      for (Entry line : lines) {
        base = line.is("BasePath") ? Optional.of(line) : line.attribute("BasePath");
        directories = line.attribute("Dirs").isPresent() ? line.attribute("Dirs") : directories;
        if (base.isEmpty()) {
          reading.conflict(line, "has no BasePath", "Add BasePath to the line.");
        } else if (line.is("BasePath")
            && reading.in("..22.05")
            && line.value().matches("/(tmp|dev/shm)(/.*)?")) {
          reading.badValue(line, "lies in a directory that each job replaces", "");
        }
      }
      if (lines.isEmpty() && reading.in("..23.02")) {
        reading.missing(
            "BasePath", "which Slurm %s needs for every node".formatted(reading.release()));
      }
      List<String> mounted =
          directories
              .or(() -> reading.entry("Dirs"))
              .map(Entry::items)
              .orElse(List.of("/tmp", "/dev/shm"));
      base.filter(
              it ->
                  reading.in("23.02..")
                      && mounted.stream().anyMatch(dir -> dir.startsWith(it.value())))
          .ifPresent(
              it -> reading.conflict(it, "holds one of the private directories in Dirs", ""));
    }
  }

  private static void placeholders(Reading reading) {
    String known =
        "%@bejnrstu" + (reading.in("23.02..") ? "mpU" : "") + (reading.in("26.05..") ? "Z" : "");
    for (String key :
        List.of(
            "ContainerPath",
            "RunTimeCreate",
            "RunTimeDelete",
            "RunTimeKill",
            "RunTimeQuery",
            "RunTimeRun",
            "RunTimeStart")) {
      reading
          .entry(key)
          .filter(it -> it.value().replaceAll("%[" + known + "]", "").contains("%"))
          .ifPresent(
              it ->
                  reading.badValue(
                      it,
                      "has a placeholder that Slurm %s lacks".formatted(reading.release()),
                      "After % write one of " + String.join(" ", known.split("")) + "."));
    }
  }

  static void checkRuntime(Reading reading) {
    placeholders(reading);
    if (ValueForm.isTrue(reading.text("IgnoreFileConfigJson"))) {
      return;
    }
    boolean runs = reading.entry("RunTimeRun").isPresent();
    Stream<String> inTwoSteps = Stream.of("RunTimeCreate", "RunTimeStart");
    if (runs) {
      inTwoSteps
          .flatMap(key -> reading.entry(key).stream())
          .forEach(it -> reading.conflict(it, "does not go with RunTimeRun", ""));
    } else if (inTwoSteps.anyMatch(key -> reading.entry(key).isEmpty())) {
      reading.missing("RunTimeRun", "nor both RunTimeCreate and RunTimeStart");
    }
    Stream.of("RunTimeKill", "RunTimeDelete", "RunTimeQuery")
        .filter(key -> reading.entry(key).isEmpty())
        .filter(key -> !(runs && key.equals("RunTimeQuery") && reading.in("23.02..")))
        .forEach(key -> reading.missing(key, "which container jobs need"));
  }
}
