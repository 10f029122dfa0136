package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmcompat.abi.loader.Loaded;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.software.PluginStamp;

/** Judges one plugin file as the Slurm that opens it would. */
final class PluginCheck {
  private static final List<String> SPANK_HOSTS =
      List.of("srun", "sbatch", "salloc", "slurmd", "slurmstepd");
  private static final List<String> HOSTS =
      List.of(
          "slurmctld",
          "slurmd",
          "slurmstepd",
          "slurmdbd",
          "srun",
          "sbatch",
          "salloc",
          "slurmrestd");

  private final Linked plugin;
  private final Optional<Installation> slurm;
  private final Survey survey;
  private final String label;

  PluginCheck(Linked plugin, Optional<Installation> slurm, Survey survey) {
    this.plugin = plugin;
    this.slurm = slurm;
    this.survey = survey;
    this.label = plugin.file().label();
  }

  /** For a plugin that the site built or bought. */
  List<Finding> ofSite(PluginStamp stamp) throws IOException {
    List<Finding> findings = new ArrayList<>();
    stamp.check(label, survey.target.slurm()).ifPresent(findings::add);
    findings.addAll(new BinaryCheck(plugin, survey).run());
    findings.addAll(symbols(stamp.isSpank()));
    return findings;
  }

  /** For one that came with the Slurm beside it, and so matters only while that stays. */
  List<Finding> ofSlurm(PluginStamp stamp, Installation beside) throws IOException {
    List<Finding> findings = new ArrayList<>();
    if (beside.stays(survey.target) || beside.tree().keeps(beside.library())) {
      stamp
          .check(label, beside.version())
          .filter(it -> it.severity() == Severity.ERROR)
          .ifPresent(findings::add);
      findings.addAll(new LoadCheck(plugin, survey.binder, survey.tally).libraries());
    }
    return findings;
  }

  private List<Finding> symbols(boolean spank) throws IOException {
    LoadCheck load = new LoadCheck(plugin, survey.binder, survey.tally);
    List<Path> host =
        slurm.isEmpty() ? List.of() : slurm.get().hostFiles(spank ? SPANK_HOSTS : HOSTS, survey);
    boolean exact = slurm.filter(it -> it.stays(survey.target)).isPresent();
    // Without the programs, it is not known what they export themselves.
    boolean hasHosts =
        slurm
            .filter(it -> !it.programs(spank ? SPANK_HOSTS : List.of("slurmctld")).isEmpty())
            .isPresent();
    List<Finding> findings = new ArrayList<>();
    String owner = "Slurm " + survey.release();
    Map<Loaded, List<String>> withHost = load.unbound(host);
    for (Map.Entry<Loaded, List<String>> each : load.unbound(List.of()).entrySet()) {
      List<String> unbound = withHost.getOrDefault(each.getKey(), List.of());
      List<String> ofSlurm =
          each.getValue().stream()
              .filter(SlurmSymbols::covers)
              .filter(
                  name ->
                      exact
                          ? unbound.contains(name)
                          : !SlurmSymbols.exports(survey.release(), name))
              .filter(name -> spank || hasHosts || !SlurmSymbols.exports(survey.release(), name))
              .toList();
      List<String> others = unbound.stream().filter(name -> !SlurmSymbols.covers(name)).toList();
      if (!ofSlurm.isEmpty()) {
        findings.add(load.symbolsMissing(each.getKey(), owner, ofSlurm));
      }
      if (!others.isEmpty() && load.isComplete() && plugin.tree().kind() != Tree.Kind.PACKAGES) {
        others(load.symbolsMissing(each.getKey(), "", others), exact && (spank || hasHosts), spank)
            .ifPresent(findings::add);
      }
    }
    return findings;
  }

  /**
   * Slurm also exports its inner functions, under any name. Its own kinds of plugin live on them.
   */
  private Optional<Finding> others(Finding finding, boolean certain, boolean spank) {
    if (certain) {
      return Optional.of(finding.withMessage(finding.message() + ", nor does Slurm"));
    }
    if (spank) {
      String doubt = ", and Slurm %s was not at hand".formatted(survey.release());
      return Optional.of(finding.withMessage(finding.message() + doubt).atMost(Severity.WARNING));
    }
    survey.tally.gap(
        "%s: what it takes from inside Slurm was not checked, since %s was not at hand."
            .formatted(label, survey.release()));
    return Optional.empty();
  }
}
