package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/** What a job asks per task. From 23.11 this list repeats the count of {@code -c}. */
public final class RequestedTresPerTask implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Release from = crossing.from();
    Release to = crossing.to();
    if (Tres.spellAlike(from, to)) {
      return Optional.empty();
    }
    SourceField perTask = crossing.read("tres_per_task");
    SourceField cpusPerTask = crossing.read("cpus_per_task");
    SourceField cpusPerGpu = crossing.read("cpus_per_tres");
    SourceField flags = crossing.read("bitflags");
    Direction direction = crossing.direction();
    JobPurpose purpose = JobPurpose.of(crossing);
    Predicate<Row> staysUnlisted = OvercommittedCpus.mustStayUnlisted(crossing);
    return Optional.of(
        Rule.value(
            row -> {
              String text = row.text(perTask);
              if ("".equals(text)) {
                return text;
              }
              List<TresCount> asked = TresCount.parse(text, from);
              List<TresCount> items =
                  new ArrayList<>(
                      purpose.isUpdate(row) ? asked : ZeroGpusPerTask.leftOut(asked, from, to));
              boolean listsCpus = items.stream().anyMatch(TresCount::isCpu);
              long cpus = row.number(cpusPerTask);
              // From 21.08 a command also derives the count from --cpus-per-gpu.
              boolean isTyped =
                  row.isNull(cpusPerGpu) || (row.number(flags) & RequestedFlags.JOB_CPUS_SET) != 0;
              if (to.isBefore(Release.V23_11)) {
                if (listsCpus && cpus == NO_VAL16) {
                  throw direction.lacking(
                      "TresPerTask=cpu without CPUsPerTask",
                      release -> release.isAtLeast(Release.V23_11));
                }
              } else if (!listsCpus
                  && cpus != NO_VAL16
                  && isTyped
                  && !purpose.isUpdate(row)
                  && !(items.isEmpty() && staysUnlisted.test(row))) {
                items.add(0, TresCount.cpus(Long.toString(cpus)));
              }
              return Tres.perTask(items, direction);
            }));
  }
}
