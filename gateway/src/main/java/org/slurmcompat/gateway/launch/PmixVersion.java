package org.slurmcompat.gateway.launch;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.meaning.MpiPlugin;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/**
 * Which PMIx plugin the nodes have. From 22.05 a launch names it by version, and no daemon tells.
 *
 * @param given the administrator's word, which outranks MpiDefault and then the client's own
 */
public record PmixVersion(@Nullable Integer given, Supplier<Site> site) {
  private static final String FIELD = "mpi_plugin_id";

  void choose(Struct launch, Release nodes) {
    if (!launch.has(FIELD) || !MpiPlugin.isPmix(launch.number(FIELD))) {
      return;
    }
    Optional.ofNullable(given)
        .or(this::ofMpiDefault)
        .ifPresent(version -> launch.set(FIELD, MpiPlugin.pmix(version)));
    if (launch.number(FIELD) == MpiPlugin.UNKNOWN_PMIX) {
      throw new Refusal(
          "nodes of Slurm %s need the version of PMIx; use --mpi=pmix_vN, or start the gateway with --pmix-version"
              .formatted(nodes));
    }
  }

  private Optional<Integer> ofMpiDefault() {
    return site.get()
        .config()
        .conf()
        .value("MpiDefault")
        .filter(type -> type.matches("(mpi/)?pmix_v[2-9]"))
        .map(type -> Character.digit(type.charAt(type.length() - 1), 10));
  }
}
