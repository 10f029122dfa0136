package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.ReleaseSpan;

/**
 * The step whose end the controller announces. From 20.11 to 22.05 it sends only the job's number,
 * in the step's field. srun overlooks that up to 23.02, and since then takes it for another job's.
 */
public final class CompletedStep implements Meaning {
  private static final ReleaseSpan GARBLING = ReleaseSpan.parse("20.11..22.05");

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    String name = crossing.fieldName();
    if (!crossing.has(name) || crossing.from() == crossing.to()) {
      return Optional.empty();
    }
    SourceField field = crossing.read(name);
    SourceField job = crossing.read("job_id");
    SourceField step = crossing.read("step_id");
    LongUnaryOperator known =
        name.equals("step_id")
            ? crossing.mapping("SelectedStepNumber", field)
            : LongUnaryOperator.identity();
    boolean isUsedToIt = GARBLING.contains(crossing.to());
    boolean isJob = name.equals("job_id");
    return Optional.of(
        Rule.number(
            row -> {
              if (row.number(job) != 0 || isUsedToIt) {
                return known.applyAsLong(row.number(field));
              }
              return isJob ? row.number(step) : NO_VAL;
            }));
  }

  /** Gets all that is sent to one step's srun, and names the step where the controller did not. */
  public static Consumer<Message> naming() {
    AtomicLong granted = new AtomicLong(NO_VAL);
    return message -> {
      Struct body = message.body();
      if (message.type().equals("RESPONSE_JOB_STEP_CREATE")) {
        granted.set(body.number("step_id"));
      } else if (message.type().equals("SRUN_JOB_COMPLETE") && body.number("step_id") == NO_VAL) {
        body.set("step_id", granted.get());
      }
    };
  }
}
