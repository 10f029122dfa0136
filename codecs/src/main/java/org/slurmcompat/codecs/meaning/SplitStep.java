package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.function.Predicate;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A heterogeneous step in an ordinary job, as of {@code salloc -N2 srun -c2 a : b}. All of its
 * components get the same variables, so that {@code SLURM_CPUS_PER_TASK} may be another one's.
 */
final class SplitStep {
  private SplitStep() {}

  static boolean isLaunchedBy(Struct launch) {
    return launch.number("het_job_id") == NO_VAL && launch.number("het_node_count") != NO_VAL;
  }

  /** The same for a launch under translation. */
  static Predicate<Row> isLaunched(Crossing crossing) {
    SourceField leader = crossing.read("het_job_id");
    SourceField nodes = crossing.read("het_node_count");
    return row -> row.number(leader) == NO_VAL && row.number(nodes) != NO_VAL;
  }

  /** From 23.11 srun lists each component's counts. Before, only those of a job had such names. */
  static void removeCountsOfComponents(Variables variables, Release client, Release node) {
    if (client.isAtLeast(Release.V23_11) && node.isBefore(Release.V23_11)) {
      variables.names().stream()
          .filter(name -> name.matches("SLURM_TRES_(PER_TASK|BIND)_(HET|PACK)_GROUP_\\d+"))
          .forEach(variables::remove);
    }
  }
}
