package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Objects;
import java.util.Optional;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.matrix.Release;

/**
 * The MPI plugin of a launch. Up to 21.08 only the environment names it. Since then it has a
 * number, which for PMIx differs with the library's version.
 */
public final class MpiPlugin implements Meaning {
  /** Written for PMIx where the client did not say which version it has. */
  public static final long UNKNOWN_PMIX = 0;

  static final String VARIABLE = "SLURM_MPI_TYPE";
  static final String PMIX = "pmix";

  private static final long OLD_NONE = 101;
  private static final long PMI2 = 102;
  private static final long CRAY_SHASTA = 103;
  private static final long PMIX_V2 = 104;

  /** The number of the plugin {@code pmix_v<version>}. */
  public static long pmix(int version) {
    return PMIX_V2 + version - 2;
  }

  public static boolean isPmix(long id) {
    return id == UNKNOWN_PMIX || (id >= PMIX_V2 && id != NO_VAL);
  }

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from() == crossing.to()) {
      return Optional.empty();
    }
    long none = crossing.to().isAtLeast(Release.V23_11) ? NO_VAL : OLD_NONE;
    if (crossing.has(crossing.fieldName())) {
      SourceField field = crossing.read(crossing.fieldName());
      return Optional.of(
          Rule.number(
              row -> {
                long id = row.number(field);
                return id == OLD_NONE || id == NO_VAL ? none : id;
              }));
    }
    SourceField environment = crossing.read("environment");
    Release to = crossing.to();
    return Optional.of(
        Rule.number(row -> numberOf(type(new Variables(row.value(environment))), none, to)));
  }

  static String type(Variables variables) {
    return Objects.requireNonNullElse(variables.get(VARIABLE), "none");
  }

  private static long numberOf(String type, long none, Release cluster) {
    if (type.matches("pmix_v[2-9]")) {
      return pmix(Integer.parseInt(type.substring("pmix_v".length())));
    }
    return switch (type) {
      case "none", "openmpi" -> none;
      case "pmi2" -> PMI2;
      case "cray_shasta" -> CRAY_SHASTA;
      case PMIX -> UNKNOWN_PMIX;
      default -> throw new Refusal("Slurm %s has no --mpi=%s".formatted(cluster, type));
    };
  }
}
