package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class SpareCoresTest {
  @ParameterizedTest
  @CsvSource({
    "20.11, cpu:2, 4, 0x0, 0x2",
    "20.11, cpu:2, 4, 0x4, 0x4",
    "20.11, cpu:3, 4, 0x0, 0x0",
    "20.11, , 4, 0x0, 0x0",
    "21.08, cpu:2, 4, 0x0, 0x0"
  })
  void tasksAreBoundToThreadsUnlessTheUserChose(
      String node, String perTask, int tasks, long typed, long sent) {
    Struct launch =
        RecordCrossing.newLaunch()
            .set("tres_per_task", perTask)
            .set("task_count", tasks)
            .set("cpu_bind_type", typed);
    assertThat(RecordCrossing.request("Launch", "22.05", node, launch).number("cpu_bind_type"))
        .isEqualTo(sent);
  }

  @Test
  void aSiteThatBindsNoTasksGetsNoBinding() {
    Struct launch = RecordCrossing.newLaunch().set("tres_per_task", "cpu:2").set("task_count", 4);
    Sender sender = new Sender(1, 1).at(Path.of("slurm.conf"), null, false);
    Direction direction = Direction.request(Release.V22_05, Release.V20_11);
    assertThat(RecordCrossing.cross("Launch", direction, launch, sender).number("cpu_bind_type"))
        .isZero();
  }
}
