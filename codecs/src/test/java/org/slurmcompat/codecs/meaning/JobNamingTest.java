package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.meaning.RecordCrossing.reply;
import static org.slurmcompat.codecs.meaning.RecordCrossing.request;

import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.value.Struct;

class JobNamingTest {
  private static final long NO_VAL = 0xfffffffeL;

  @Test
  void aSluidBesideTheJobsNumberIsDropped() {
    Struct both = new Struct().set("sluid", 99).set("job_id", 12);

    assertThat(request("JobId", "26.05", "22.05", both)).isEqualTo(new Struct().set("job_id", 12));
  }

  @ParameterizedTest
  @ValueSource(strings = {"22.05", "25.05"})
  void aSluidAloneIsRefusedRatherThanReadAsAllJobs(String controller) {
    Struct alone = new Struct().set("sluid", 99).set("job_id", NO_VAL).set("step_id", NO_VAL);

    assertThatThrownBy(() -> request("StepSelector", "26.05", controller, alone))
        .hasMessageStartingWith("naming a job by its SLUID needs Slurm 25.11");
  }

  @Test
  void aSluidAsTextIsRefusedAndOtherTextKept() {
    Function<String, Struct> top =
        text -> request("TopJobRequest", "26.05", "25.11", new Struct().set("job_id_str", text));

    assertThat(top.apply("12_[1-3],14").text("job_id_str")).isEqualTo("12_[1-3],14");
    assertThatThrownBy(() -> top.apply("12,s8FX3M2QJ5T400"))
        .hasMessageStartingWith("naming a job by its SLUID needs Slurm 26.05");
  }

  @ParameterizedTest
  @CsvSource({"0xfffffffe, 0xfffffffb", "0xffffffff, 0xfffffffc", "3, 3"})
  void listedStepsKeepTheirNames(long before, long since) {
    assertThat(
            reply("StepId", "20.02", "20.11", new Struct().set("step_id", before)).get("step_id"))
        .isEqualTo(since);
    assertThat(reply("StepId", "20.11", "20.02", new Struct().set("step_id", since)).get("step_id"))
        .isEqualTo(before);
  }

  @Test
  void theBatchStepIsNotMistakenForTheWholeJob() {
    Struct wholeJob = new Struct().set("step_id", NO_VAL);
    Struct batchStep = new Struct().set("step_id", 0xfffffffbL);

    assertThat(request("StepSelector", "20.02", "24.11", wholeJob).get("step_id"))
        .isEqualTo(NO_VAL);
    assertThatThrownBy(() -> request("StepSelector", "24.11", "20.02", batchStep))
        .hasMessageStartingWith("naming the batch step needs Slurm 20.11");
  }
}
