package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class InheritedBindingTest {
  private static String bound(String typed, boolean hasOwnCount, String... environment) {
    Struct launch =
        new Struct().set("tres_bind", typed).set("credential", new Struct().set("job_id", 8));
    Struct asked = new Struct().set("environment", List.of(environment));
    InheritedBinding.state(asked, launch, Release.V24_11, hasOwnCount);
    return launch.text("tres_bind");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gres/gpu:per_task:1  |                  | false | gres/gpu:per_task:1",
        "gres/gpu:map_gpu:1,0 |                  | true  | gres/gpu:map_gpu:1,0",
        "gres/gpu:per_task:1  |                  | true  |",
        "gres/gpu:per_task:1  | gres/gpu:closest | false | gres/gpu:closest",
        "gres/fpga:per_task:1 | gres/gpu:closest | false | gres/gpu:closest+gres/fpga:per_task:1"
      })
  void aStepHasItsJobsBindingUnlessItHasItsOwn(
      String ofJob, String typed, boolean hasOwnCount, String expected) {
    assertThat(bound(typed, hasOwnCount, "SLURM_TRES_BIND=" + ofJob)).isEqualTo(expected);
  }

  @Test
  void anSrunThatJoinsFromOutsideInheritsNothing() {
    assertThat(bound(null, false, "HOME=/home/alice")).isNull();
  }

  @Test
  void aComponentHasItsOwnBinding() {
    assertThat(
            bound(
                null,
                false,
                "SLURM_JOB_ID_HET_GROUP_0=7",
                "SLURM_JOB_ID_HET_GROUP_1=8",
                "SLURM_TRES_BIND_HET_GROUP_0=gres/gpu:per_task:1",
                "SLURM_TRES_BIND_HET_GROUP_1=gres/gpu:per_task:2"))
        .isEqualTo("gres/gpu:per_task:2");
  }

  @ParameterizedTest
  @CsvSource({"23.02, 23.11, true", "23.11, 26.05, false", "19.05, 23.02, false"})
  void onlyAnOlderSrunMissesTheVariable(String client, String node, boolean expected) {
    assertThat(InheritedBinding.isOpen(Release.parse(client), Release.parse(node)))
        .isEqualTo(expected);
  }
}
