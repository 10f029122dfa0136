package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

class CompletedStepTest {
  private static final long NO_VAL = 0xfffffffeL;

  private static List<Object> told(String controller, String client, long... id) {
    Struct sent =
        new Struct().set("job_id", id[0]).set("step_id", id[1]).set("step_het_comp", id[2]);
    Struct got = new Translation("SRUN_JOB_COMPLETE").cross(controller, client, sent);
    return Stream.of("job_id", "step_id", "step_het_comp").filter(got::has).map(got::get).toList();
  }

  @Test
  void aJobsNumberInTheStepsFieldIsMovedBack() {
    assertThat(told("22.05", "24.11", 0, 42, 0)).containsExactly(42L, NO_VAL, NO_VAL);
    assertThat(told("20.11", "19.05", 0, 42, 0)).containsExactly(42L, NO_VAL);
  }

  @Test
  void theStepIsTheOneThatWasGranted() {
    Struct end = new Struct().set("job_id", 42).set("step_id", NO_VAL);
    var naming = CompletedStep.naming();
    naming.accept(new Message("RESPONSE_JOB_STEP_CREATE", new Struct().set("step_id", 3)));
    naming.accept(new Message("SRUN_JOB_COMPLETE", end));
    assertThat(end.number("step_id")).isEqualTo(3);
  }

  @Test
  void aRightIdStays() {
    assertThat(told("22.05", "24.11", 42, NO_VAL, NO_VAL)).containsExactly(42L, NO_VAL, NO_VAL);
    assertThat(told("24.11", "20.11", 42, 3, 1)).containsExactly(42L, 3L, 1L);
    assertThat(told("19.05", "26.05", 42, 0xffffffffL, 0))
        .containsExactly(42L, 0xfffffffcL, NO_VAL);
  }
}
