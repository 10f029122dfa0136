package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Optional;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/** How a job binds tasks to resources. From 23.11 a new job also lists its implied bindings. */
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
}
