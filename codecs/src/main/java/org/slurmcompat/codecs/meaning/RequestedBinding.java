package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.List;
import java.util.Optional;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/**
 * How a job binds tasks to resources. A new job also lists implied bindings: from 23.11 those of
 * what it asks per task, and in 20.11 alone that of {@code --ntasks-per-gpu}.
 */
public final class RequestedBinding implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Release from = crossing.from();
    Release to = crossing.to();
    if (from == to || (from.isAtLeast(Release.V23_11) && to.isAtLeast(Release.V23_11))) {
      return Optional.empty();
    }
    SourceField bind = crossing.read("tres_bind");
    SourceField perTask = crossing.read("tres_per_task");
    SourceField tasksPerGpu =
        from.isAtLeast(Release.V20_11) && to.isAtLeast(Release.V20_11)
            ? crossing.read("ntasks_per_tres")
            : null;
    SourceField commandLine = from.isAtLeast(Release.V21_08) ? crossing.read("submit_line") : null;
    Direction direction = crossing.direction();
    JobPurpose purpose = JobPurpose.of(crossing);
    return Optional.of(
        Rule.value(
            row -> {
              String text = row.text(bind);
              if ("".equals(text)) {
                return text;
              }
              List<TresBinding> bindings = TresBinding.parse(text);
              if (!purpose.isUpdate(row)) {
                // srun binds its step, and not its job.
                boolean isSrun = commandLine != null && JobPurpose.isSrun(row.text(commandLine));
                if (tasksPerGpu != null && !isSrun && row.number(tasksPerGpu) != NO_VAL16) {
                  bindings = forTasksPerGpu(bindings, row.number(tasksPerGpu), direction);
                }
                List<TresCount> counts = TresCount.parse(row.text(perTask), from);
                if (to.isAtLeast(Release.V23_11)) {
                  bindings = TresBinding.withImplied(bindings, counts);
                } else if (from.isAtLeast(Release.V23_11)) {
                  bindings = TresBinding.withoutImplied(bindings, counts);
                }
              }
              return Tres.bindings(bindings, direction);
            }));
  }

  private static List<TresBinding> forTasksPerGpu(
      List<TresBinding> bindings, long tasks, Direction direction) {
    List<TresBinding> implied = List.of(new TresBinding("gpu", "single:" + tasks));
    if (direction.to() == Release.V20_11 && bindings.isEmpty()) {
      return implied;
    }
    return direction.from() == Release.V20_11 && bindings.equals(implied) ? List.of() : bindings;
  }
}
