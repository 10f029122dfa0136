package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.meaning.JobCrossing.ALICE;
import static org.slurmcompat.codecs.meaning.JobCrossing.NO_VAL;
import static org.slurmcompat.codecs.meaning.JobCrossing.cross;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;
import static org.slurmcompat.codecs.meaning.JobCrossing.update;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Struct;

class JobOwnerTest {
  @ParameterizedTest
  @CsvSource({"19.05", "22.05"})
  void namesTheSenderOfANewJobToAnOlderController(String controller) {
    Struct job = cross("24.11", controller, newJob().set("user_id", 99).set("group_id", 99));

    assertThat(job.number("user_id")).isEqualTo(ALICE.uid());
    assertThat(job.number("group_id")).isEqualTo(ALICE.gid());
  }

  @Test
  void leavesTheOwnerOfAnUpdateUnset() {
    assertThat(cross("24.11", "22.05", update().set("user_id", 99)).number("user_id"))
        .isEqualTo(NO_VAL);
    assertThat(cross("20.11", "24.11", update().set("user_id", NO_VAL)).number("user_id"))
        .isEqualTo(99);
  }

  @Test
  void leavesAnotherUserForTheControllerToJudge() {
    assertThat(cross("26.05", "19.05", newJob().set("user_id", 0)).number("user_id")).isZero();
    assertThat(cross("19.05", "26.05", newJob().set("user_id", 1002)).number("user_id"))
        .isEqualTo(1002);
  }

  @Test
  void refusesARealUser99WhereThatMeansTheSender() {
    assertThatThrownBy(() -> cross("20.11", "24.11", newJob().set("user_id", 99)))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("--uid=99", "24.11");
  }
}
