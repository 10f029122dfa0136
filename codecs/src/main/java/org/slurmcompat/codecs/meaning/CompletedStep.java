package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.LongUnaryOperator;

/**
 * The step whose end the controller announces. From 20.11 to 22.05 it writes the id one field late,
 * which srun overlooks up to 23.02 and since then takes for another job's.
 */
public final class CompletedStep implements Meaning {
  private static final long NO_VAL = 0xfffffffeL;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    String name = crossing.fieldName();
    if (!crossing.has(name)) {
      return Optional.empty();
    }
    SourceField field = crossing.read(name);
    LongUnaryOperator known =
        name.equals("step_id")
            ? crossing.mapping("SelectedStepNumber", field)
            : LongUnaryOperator.identity();
    if (crossing.from() == crossing.to() || !crossing.has("step_het_comp")) {
      return Optional.of(Rule.number(row -> known.applyAsLong(row.number(field))));
    }
    SourceField job = crossing.read("job_id");
    SourceField next = crossing.read(name.equals("job_id") ? "step_id" : "step_het_comp");
    return Optional.of(
        Rule.number(
            row -> {
              if (row.number(job) != 0) {
                return known.applyAsLong(row.number(field));
              }
              return name.equals("step_het_comp") ? NO_VAL : known.applyAsLong(row.number(next));
            }));
  }
}
