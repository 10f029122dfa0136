package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The tasks of {@code --ntasks-per-node} on a fixed number of nodes. Up to 22.05 the command counts
 * them, and sbatch exports that count. It also takes a range that {@code --nodelist} fills for a
 * fixed number, where it otherwise counts a task for each socket, core and thread that was asked.
 */
final class ImpliedTasks {
  static final List<String> FACTORS =
      List.of("sockets_per_node", "cores_per_socket", "threads_per_core");
  private static final List<String> OTHER_FIELDS =
      List.of("num_tasks", "ntasks_per_node", "min_nodes", "max_nodes", "req_nodes", "submit_line");

  private ImpliedTasks() {}

  static boolean isOpen(Crossing crossing) {
    return crossing.from().isAtLeast(Release.V23_02) && crossing.to().isBefore(Release.V23_02);
  }

  /** The count that an older command would add to a new job, or {@code NO_VAL}. */
  static Rule.OfNumber of(Crossing crossing) {
    Predicate<Row> isBatch = JobPurpose.isBatch(crossing);
    List<SourceField> fields =
        Stream.concat(FACTORS.stream(), OTHER_FIELDS.stream()).map(crossing::read).toList();
    SourceField perNode = crossing.read("ntasks_per_node");
    SourceField listed = crossing.read("req_nodes");
    return row -> {
      if (row.number(perNode) == NO_VAL16 && row.isNull(listed)) {
        return NO_VAL;
      }
      Struct job = new Struct();
      fields.forEach(each -> job.set(each.field().name(), row.value(each)));
      return count(job, isBatch.test(row));
    };
  }

  /** A job's fewest CPUs. For a range of nodes a newer salloc counts those of too few tasks. */
  static Rule.OfNumber withTheirCpus(Crossing crossing, Rule.OfNumber sent) {
    Rule.OfNumber implied = of(crossing);
    SourceField cpusPerTask = crossing.read("cpus_per_task");
    SourceField overcommit = crossing.read("overcommit");
    Predicate<Row> isBatch = JobPurpose.isBatch(crossing);
    return row -> {
      long tasks = implied.apply(row);
      if (tasks == NO_VAL || row.number(overcommit) == 1 || isBatch.test(row)) {
        return sent.apply(row);
      }
      long cpus = tasks * Math.max(1, row.number(cpusPerTask) % NO_VAL16);
      return Math.max(sent.apply(row), Math.min(cpus, Integer.MAX_VALUE));
    };
  }

  /**
   * A node would export the tasks of all nodes that the job got, and none for a component. The
   * first component's environment holds the variables of all.
   */
  static BiConsumer<Row, Variables> exporter(Crossing crossing) {
    if (!isOpen(crossing)) {
      return (row, variables) -> {};
    }
    Rule.OfNumber implied = of(crossing);
    Optional<SourceField> components = crossing.readEnclosing("components");
    return (row, variables) -> {
      if (components.isEmpty()) {
        export(variables, "", implied.apply(row));
      } else if (JobEnvironment.isHeterogeneous(variables)) {
        List<?> jobs = Encoder.items(row.value(components.get()));
        for (int i = 0; i < jobs.size(); i++) {
          long tasks = count((Struct) jobs.get(i), true);
          export(variables, "_PACK_GROUP_" + i, tasks);
          export(variables, "_HET_GROUP_" + i, tasks);
        }
      }
    };
  }

  private static void export(Variables variables, String component, long tasks) {
    if (tasks != NO_VAL) {
      variables.set("SLURM_NTASKS" + component, Long.toString(tasks));
      variables.set("SLURM_NPROCS" + component, Long.toString(tasks));
    }
  }

  private static long count(Struct job, boolean isBatch) {
    if (job.number("num_tasks") != NO_VAL || job.text("submit_line") == null) {
      return NO_VAL;
    }
    long fewest = job.number("min_nodes") == NO_VAL ? 1 : job.number("min_nodes");
    long most = job.number("max_nodes") == NO_VAL ? fewest : job.number("max_nodes");
    boolean isRange = most != fewest;
    long perNode = job.number("ntasks_per_node") % NO_VAL16;
    if (isRange && Nodes.in(job.text("req_nodes")).stream().distinct().count() < most) {
      return isBatch ? NO_VAL : ofOpenRange(fewest * perNode, most);
    }
    long each = perNode == 0 && isRange && isBatch ? threadsOfEachNode(job) : perNode;
    return each == 0 ? NO_VAL : Math.min(most * each, Integer.MAX_VALUE);
  }

  /**
   * An older salloc sends the tasks of the fewest nodes, and its controller places the job by them.
   * Too small a count would cap the range, at a node for each task.
   */
  private static long ofOpenRange(long tasks, long mostNodes) {
    return tasks < mostNodes ? NO_VAL : Math.min(tasks, Integer.MAX_VALUE);
  }

  /** 0 if the job asks for no sockets, cores or threads. */
  private static long threadsOfEachNode(Struct job) {
    return FACTORS.stream()
        .mapToLong(factor -> job.number(factor) % NO_VAL16)
        .filter(count -> count > 0)
        .reduce((one, other) -> Math.min(one * other, NO_VAL16))
        .orElse(0);
  }
}
