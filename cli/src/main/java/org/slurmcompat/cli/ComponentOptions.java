package org.slurmcompat.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.software.Components;
import org.slurmcompat.matrix.software.Components.PmixPlugin;
import org.slurmcompat.matrix.software.PluginStamp;
import org.slurmcompat.matrix.software.SlurmSite;
import org.slurmcompat.matrix.software.Version;
import picocli.CommandLine.Option;

/** The versions of software beside Slurm. */
final class ComponentOptions {
  @Option(names = "--pyslurm", paramLabel = "VERSION", description = "pyslurm's.")
  private @Nullable String pyslurm;

  @Option(names = "--drmaa", paramLabel = "VERSION", description = "slurm-drmaa's.")
  private @Nullable String drmaa;

  @Option(
      names = "--pmix",
      paramLabel = "VERSION",
      description = "The PMIx that Slurm is built with.")
  private @Nullable String pmix;

  @Option(names = "--openmpi", paramLabel = "VERSION", description = "Open MPI's.")
  private @Nullable String openMpi;

  @Option(
      names = "--mpi-plugins",
      split = ",",
      paramLabel = "NAME",
      description = "With --openmpi: what srun --mpi=list shows.")
  private List<String> mpiPlugins = new ArrayList<>();

  @Option(
      names = "--mpi-default",
      paramLabel = "NAME",
      description = "With --openmpi: MpiDefault. Default: that of --slurm-conf.")
  private @Nullable String mpiDefault;

  @Option(names = "--munge", paramLabel = "VERSION", description = "MUNGE's.")
  private @Nullable String munge;

  @Option(
      names = "--spank",
      paramLabel = "VERSION",
      description = "The Slurm that a SPANK plugin was built for.")
  private @Nullable String spank;

  @Option(
      names = "--plugin",
      paramLabel = "VERSION",
      description = "The Slurm that any other plugin was built for.")
  private @Nullable String plugin;

  boolean isEmpty() {
    return parts().isEmpty() && mpiPlugins.isEmpty() && mpiDefault == null;
  }

  /** Each named component with its version. */
  List<String> parts() {
    List<String> parts = new ArrayList<>();
    BiConsumer<String, @Nullable String> add =
        (name, version) -> given(version).ifPresent(text -> parts.add(name + " " + text));
    add.accept("pyslurm", pyslurm);
    add.accept("slurm-drmaa", drmaa);
    add.accept("PMIx", pmix);
    add.accept("Open MPI", openMpi);
    add.accept("MUNGE", munge);
    add.accept("a SPANK plugin for", spank);
    add.accept("a plugin for", plugin);
    return parts;
  }

  Verdict check(SlurmSite site, @Nullable SlurmConf conf) {
    if (openMpi == null && (mpiDefault != null || !mpiPlugins.isEmpty())) {
      throw new IllegalArgumentException("--mpi-plugins and --mpi-default go with --openmpi");
    }
    List<Finding> findings = new ArrayList<>();
    version(munge).flatMap(v -> Components.munge("MUNGE", v)).ifPresent(findings::add);
    version(pyslurm)
        .flatMap(v -> Components.pyslurm("pyslurm", v, site.library().release()))
        .ifPresent(findings::add);
    version(drmaa)
        .flatMap(v -> Components.drmaa("slurm-drmaa", v, site.library().release()))
        .ifPresent(findings::add);
    if (pmix != null || openMpi != null || spank != null) {
      for (StatedVersion slurm : site.launchers()) {
        version(pmix).flatMap(v -> Components.pmix("PMIx", v, slurm)).ifPresent(findings::add);
        version(openMpi)
            .ifPresent(
                v -> findings.addAll(Components.openMpi("Open MPI", v, slurm, pmixPlugin(conf))));
        stamp("spank", spank)
            .flatMap(stamp -> stamp.check("the SPANK plugin", slurm))
            .ifPresent(findings::add);
      }
    }
    stamp("other", plugin)
        .flatMap(stamp -> stamp.check("the plugin", site.daemon()))
        .ifPresent(findings::add);
    return Verdict.of(findings.stream().distinct().toList());
  }

  private PmixPlugin pmixPlugin(@Nullable SlurmConf conf) {
    boolean isDefault =
        given(mpiDefault)
            .or(() -> conf == null ? Optional.empty() : conf.value("MpiDefault"))
            .filter(ComponentOptions::isPmix)
            .isPresent();
    if (!mpiPlugins.isEmpty() && mpiPlugins.stream().noneMatch(ComponentOptions::isPmix)) {
      return PmixPlugin.ABSENT;
    }
    if (isDefault) {
      return PmixPlugin.DEFAULT;
    }
    return mpiPlugins.isEmpty() && pmix == null ? PmixPlugin.UNKNOWN : PmixPlugin.INSTALLED;
  }

  private static boolean isPmix(String name) {
    return name.toLowerCase(Locale.ROOT).contains("pmix");
  }

  private static Optional<PluginStamp> stamp(String type, @Nullable String built) {
    return given(built).map(text -> PluginStamp.of(type, SlurmVersion.parse(text)));
  }

  private static Optional<Version> version(@Nullable String text) {
    return given(text).map(Version::parse);
  }

  private static Optional<String> given(@Nullable String text) {
    return Optional.ofNullable(text);
  }
}
