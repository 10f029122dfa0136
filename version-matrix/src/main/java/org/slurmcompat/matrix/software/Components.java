package org.slurmcompat.matrix.software;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.Rules;

/** Software beside Slurm, judged by its version. Each method is empty where nothing is wrong. */
public final class Components {
  private static final NameTable TABLE =
      NameTable.load(Components.class, "components.table", name -> name);

  /** What a cluster offers to an MPI library that speaks only PMIx. */
  public enum PmixPlugin {
    UNKNOWN,
    ABSENT,
    /** Installed, while MpiDefault names something else or is not known. */
    INSTALLED,
    DEFAULT
  }

  private Components() {}

  public static Optional<Finding> pyslurm(String subject, Version version, Release slurm) {
    String series = String.format(Locale.ROOT, "%d.%02d", version.major(), version.minor());
    if (series.equals(slurm.toString())) {
      return Optional.empty();
    }
    String message = "pyslurm %s is for Slurm %s, not %s".formatted(version, series, slurm);
    return Optional.of(
        Rules.get("component.pyslurm")
            .error(subject, message)
            .withRemedy(
                "Build pyslurm %s.x against the new Slurm, or hold the upgrade until it exists."
                    .formatted(slurm.toString().replace(".0", "."))));
  }

  public static Optional<Finding> drmaa(String subject, Version version, Release slurm) {
    List<Row> rows = rows("slurm-drmaa");
    Row row = newestUpTo(rows, version);
    Row needed = rows.stream().filter(other -> other.worksIn(slurm)).findFirst().orElseThrow();
    return judge("component.drmaa", subject, "slurm-drmaa " + version, row, slurm)
        .map(
            finding ->
                finding.withRemedy(
                    "Build %s or later against Slurm %s.".formatted(needed.name(), slurm)));
  }

  /** Judges the PMIx library that Slurm's pmix plugin is built with. */
  public static Optional<Finding> pmix(String subject, Version version, StatedVersion slurm) {
    Rule rule = Rules.get("component.pmix");
    String name = "PMIx " + version;
    if (version.major() == 6 && slurm.isAmong(Release.V25_05, 0, 1)) {
      return Optional.of(rule.error(subject, name + " needs Slurm 25.05.2 or later"));
    }
    if (version.major() >= 2 && version.isBefore(3, 1, 0) && slurm.isAmong(Release.V25_05, 2, 3)) {
      return Optional.of(rule.error(subject, name + " does not work with 25.05.2 and 25.05.3"));
    }
    if (version.major() == 5 && slurm.isAmong(Release.V23_02, 0, 1)) {
      return Optional.of(rule.warning(subject, name + " needs fixes that came in 23.02.2"));
    }
    return judge(rule.id(), subject, name, newestUpTo(rows("pmix"), version), slurm.release());
  }

  public static List<Finding> openMpi(
      String subject, Version version, StatedVersion slurm, PmixPlugin plugin) {
    List<Finding> findings = new ArrayList<>();
    if (version.major() >= 5) {
      pmixOnly(subject, "Open MPI %s speaks only PMIx, ".formatted(version), plugin)
          .ifPresent(findings::add);
    }
    if (slurm.isAmong(Release.V20_11, 0, 2)) {
      String message = "Slurm %s confines what mpirun starts to one CPU a node".formatted(slurm);
      findings.add(Rules.get("component.openmpi-steps").warning(subject, message));
    }
    return findings;
  }

  public static Optional<Finding> munge(String subject, Version version) {
    if (version.isBefore(0, 5, 0)) {
      String message = "MUNGE %s predates credential format 3".formatted(version);
      return Optional.of(Rules.get("component.munge-format").error(subject, message));
    }
    String message = "MUNGE %s predates the fix in 0.5.18".formatted(version);
    return version.isBefore(0, 5, 18)
        ? Optional.of(Rules.get("component.munge-key-leak").warning(subject, message))
        : Optional.empty();
  }

  private static Optional<Finding> pmixOnly(String subject, String start, PmixPlugin plugin) {
    Rule rule = Rules.get("component.openmpi-pmix");
    return switch (plugin) {
      case ABSENT -> Optional.of(rule.error(subject, start + "and Slurm has no pmix plugin"));
      case UNKNOWN ->
          Optional.of(rule.warning(subject, start + "and Slurm's pmix plugin was not seen"));
      case INSTALLED ->
          Optional.of(
              rule.warning(subject, start + "which is installed but not srun's default")
                  .withRemedy("Set MpiDefault=pmix, or start jobs with srun --mpi=pmix."));
      case DEFAULT -> Optional.empty();
    };
  }

  private static Optional<Finding> judge(
      String rule, String subject, String name, Row row, Release slurm) {
    if (row.worksIn(slurm)) {
      return Optional.empty();
    }
    return Optional.of(
        row.ignored().contains(slurm)
            ? Rules.get(rule).warning(subject, name + " is not known to work with Slurm " + slurm)
            : Rules.get(rule).error(subject, name + " does not work with Slurm " + slurm));
  }

  private static List<Row> rows(String component) {
    return TABLE.rows().stream().filter(row -> row.name().startsWith(component + " ")).toList();
  }

  private static Row newestUpTo(List<Row> rows, Version version) {
    Row found = rows.get(0);
    for (Row row : rows) {
      Version first = Version.parse(row.name());
      if (!version.isBefore(first.major(), first.minor(), first.patch())) {
        found = row;
      }
    }
    return found;
  }
}
