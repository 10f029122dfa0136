package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class PackedNodesTest {
  @ParameterizedTest
  @CsvSource({
    "22.05, 20.11, 0x800002, 1, 1",
    "26.05, 19.05, 0x800002, 2, 2",
    "22.05, 20.11, 0x800002, 4, 3",
    "24.11, 20.11, 0x800002, 0xfffffffe, 3",
    "22.05, 20.11, 0x2, 1, 3",
    "24.11, 21.08, 0x800002, 1, 3",
    "20.11, 24.11, 0x800002, 1, 3"
  })
  void anOlderControllerGivesAPackedStepNoNodeWithoutATask(
      String client, String controller, long distribution, long tasks, long mostNodes) {
    Struct step =
        new Struct()
            .set("task_dist", distribution)
            .set("min_nodes", 1)
            .set("max_nodes", 3)
            .set("num_tasks", tasks);
    assertThat(RecordCrossing.request("StepRequest", client, controller, step).number("max_nodes"))
        .isEqualTo(mostNodes);
  }
}
