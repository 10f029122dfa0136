package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.script.SrunOptions;

/**
 * {@code srun --ntasks-per-node} beside a task count that does not fill the nodes. From 24.05 it is
 * an upper limit; an older controller would start that many, so an older srun drops it.
 */
public final class TasksPerNodeLimit implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isBefore(Release.V24_05) || crossing.to().isAtLeast(Release.V24_05)) {
      return Optional.empty();
    }
    SourceField tasksPerNode = crossing.read("ntasks_per_node");
    SourceField tasks = crossing.read("num_tasks");
    SourceField minNodes = crossing.read("min_nodes");
    SourceField maxNodes = crossing.read("max_nodes");
    SourceField nodeList = crossing.read("req_nodes");
    SourceField commandLine = crossing.read("submit_line");
    Function<Row, SrunOptions> typed = TypedLine.options(crossing);
    SourceField perJob = crossing.read("tres_per_job");
    SourceField gresPerNode = crossing.read("tres_per_node");
    // srun divides --gpus by --gpus-per-node only after it has looked at the tasks.
    Predicate<Row> hasNodesFromGpus =
        row ->
            !row.isNull(perJob)
                && !row.isNull(gresPerNode)
                && row.isNull(nodeList)
                && !typed.apply(row).hasAny("--nodes");
    return Optional.of(
        Rule.number(
            row -> {
              long perNode = row.number(tasksPerNode);
              long nodes = row.number(minNodes);
              boolean isLoose =
                  row.number(tasks) != NO_VAL
                      && nodes != NO_VAL
                      && (row.number(maxNodes) != NO_VAL || !row.isNull(nodeList))
                      && !hasNodesFromGpus.test(row)
                      && row.number(tasks) < nodes * perNode;
              return isLoose && JobPurpose.isSrun(row.text(commandLine)) ? NO_VAL16 : perNode;
            }));
  }
}
