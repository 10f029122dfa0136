package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.isLimit;

import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.matrix.Release;

/**
 * {@code --spread-job} beside a total of GRES for the job. A controller of 24.05 or 24.11 crashes
 * as soon as it tries a node that the job does not list. Its own commands reject some of these
 * lines, so another release's commands would add ways to crash it.
 */
final class SpreadGres {
  private SpreadGres() {}

  static Consumer<Row> refuser(Crossing crossing) {
    Release client = crossing.from();
    Release controller = crossing.to();
    if (controller.isBefore(Release.V24_05) || controller.isAtLeast(Release.V25_05)) {
      return row -> {};
    }
    Predicate<Row> crashes =
        SpreadTasks.isSpread(crossing)
            .and(hasGres(crossing, "tres_per_job").or(hasGresOfTasks(crossing)));
    SourceField listed = crossing.read("req_nodes");
    return row -> {
      if (crashes.test(row) && row.isNull(listed)) {
        throw new Refusal(
            ("--spread-job beside a total of GRES needs Slurm %s; this cluster runs %s and this"
                    + " client is %s. It would crash the controller")
                .formatted(Release.V25_05, controller, client));
      }
    };
  }

  /** {@code --ntasks-per-gpu} implies a total only where no option counts the GPUs of a node. */
  private static Predicate<Row> hasGresOfTasks(Crossing crossing) {
    Predicate<Row> ofEachTask = hasGres(crossing, "tres_per_task");
    if (crossing.from().isBefore(Release.V20_11)) {
      return ofEachTask;
    }
    SourceField tasksPerGpu = crossing.read("ntasks_per_tres");
    Predicate<Row> ofNode =
        hasGres(crossing, "tres_per_node").or(hasGres(crossing, "tres_per_socket"));
    return ofEachTask.or(row -> isLimit(row.number(tasksPerGpu)) && !ofNode.test(row));
  }

  private static Predicate<Row> hasGres(Crossing crossing, String field) {
    SourceField list = crossing.read(field);
    Release client = crossing.from();
    return row ->
        TresCount.parse(row.text(list), client).stream()
            .anyMatch(item -> item.kind() == TresCount.Kind.GRES && !item.isZero());
  }
}
