package org.slurmcompat.codecs.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class BroadcastProgramTest {
  private static String copy(String path, long step) {
    Struct envelope = new Struct().set("job_id", 7);
    BroadcastProgram.noteStep(new Struct().set("step_id", step), envelope);
    Struct block = new Struct().set("file_name", path);
    BroadcastProgram.nameCopy(block, envelope);
    return block.text("file_name");
  }

  @ParameterizedTest
  @CsvSource({"/tmp/, /tmp/slurm_bcast_7.2", "/tmp/mine, /tmp/mine"})
  void theLaunchRunsWhatWasCopied(String typed, String expected) {
    Struct launch =
        new Struct().set("job_id", 7).set("step_id", 2).set("argv", List.of(typed, "data/"));

    BroadcastProgram.nameCommand(launch);

    assertThat(copy(typed, 2)).isEqualTo(expected);
    assertThat(launch.list("argv")).isEqualTo(List.of(expected, "data/"));
  }

  @ParameterizedTest
  @CsvSource({"4294967293", "4294967294"})
  void aCopyForNoStepKeepsItsPath(long step) {
    assertThat(copy("/tmp/", step)).isEqualTo("/tmp/");
  }
}
