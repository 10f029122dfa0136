package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.Optional;
import java.util.function.Consumer;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.matrix.Release;

/**
 * A job's {@code --cpus-per-gpu} beside a {@code -c} that already asks for as many CPUs. Up to
 * 20.11 a command sends both, and the larger count holds. A controller from 23.11 takes the former
 * as a limit for each node, and so spreads the job over more nodes, each with GPUs of its own.
 */
public final class CoveredCpusPerGpu implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Optional<Rule> respelled = new Tres().rule(crossing);
    if (crossing.from().isAtLeast(Release.V21_08) || crossing.to().isBefore(Release.V23_11)) {
      return respelled;
    }
    SourceField perGpu = crossing.read("cpus_per_tres");
    SourceField cpusPerTask = crossing.read("cpus_per_task");
    SourceField perTask = crossing.read("tres_per_task");
    SourceField cpus = crossing.read("min_cpus");
    Rule.OfNumber gpus = GpuTasks.gpusOfJob(crossing);
    JobPurpose purpose = JobPurpose.of(crossing);
    Consumer<Row> requireStart = refuserOfStalls(crossing);
    return Optional.of(
        new Rule.Either(
            row -> {
              requireStart.accept(row);
              long forGpus = gpus.apply(row) * GpuTasks.gpusIn(row.text(perGpu));
              return row.number(cpusPerTask) != NO_VAL16
                  && row.isNull(perTask)
                  && forGpus > 0
                  && row.number(cpus) != NO_VAL
                  && row.number(cpus) >= forGpus
                  && !purpose.isUpdate(row);
            },
            new Rule.Constant(null),
            respelled.orElseThrow()));
  }

  /**
   * Without a task count, such a controller may never start a job on several nodes whose GPUs bring
   * more CPUs than {@code -c}, and no multiple of it. Its own commands reject the two options.
   */
  private static Consumer<Row> refuserOfStalls(Crossing crossing) {
    SourceField perGpu = crossing.read("cpus_per_tres");
    SourceField perNode = crossing.read("tres_per_node");
    SourceField cpusPerTask = crossing.read("cpus_per_task");
    SourceField tasks = crossing.read("num_tasks");
    SourceField minNodes = crossing.read("min_nodes");
    SourceField maxNodes = crossing.read("max_nodes");
    JobPurpose purpose = JobPurpose.of(crossing);
    Release client = crossing.from();
    Release controller = crossing.to();
    return row -> {
      long ofTask = row.number(cpusPerTask) % NO_VAL16;
      long nodes = Math.max(row.number(minNodes) % NO_VAL, row.number(maxNodes) % NO_VAL);
      if (ofTask == 0 || nodes < 2 || row.number(tasks) != NO_VAL || purpose.isUpdate(row)) {
        return;
      }
      long ofNode = GpuTasks.gpusIn(row.text(perNode)) * GpuTasks.gpusIn(row.text(perGpu));
      if (ofNode > ofTask && ofNode % ofTask != 0) {
        throw Refusal.lacking(
            "--cpus-per-gpu beside --cpus-per-task",
            client,
            controller,
            release -> release.isBefore(Release.V21_08));
      }
    };
  }
}
