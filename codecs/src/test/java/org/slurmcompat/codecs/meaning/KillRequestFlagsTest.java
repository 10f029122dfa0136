package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class KillRequestFlagsTest {
  private static long cross(String client, String controller, long flags) {
    return RecordCrossing.request(
            "KillRequest", client, controller, new Struct().set("flags", flags))
        .number("flags");
  }

  @ParameterizedTest(name = "{4}")
  @CsvSource({
    "19.05, 0x29, 22.05, 0x29, 'batch, full and hurry carry over'",
    "22.05, 0x2, 23.11, 0, the old array bit is not the new one",
    "22.05, 0, 26.05, 0x1000, a client without --cron may cancel scrontab jobs",
    "23.02, 0x200, 26.05, 0, no --cron upwards",
    "23.02, 0, 26.05, 0x1000, --cron upwards",
    "26.05, 0, 23.02, 0x200, no --cron downwards",
    "26.05, 0x1000, 23.02, 0, --cron downwards",
    "26.05, 0x1, 22.05, 0x1, a controller without the distinction"
  })
  void translates(String client, long sent, String controller, long received, String unusedName) {
    assertThat(cross(client, controller, sent)).isEqualTo(received);
  }

  @Test
  void refusesWhatTheControllerLacksOrNobodyKnows() {
    assertThatThrownBy(() -> cross("26.05", "24.11", 0x2000))
        .hasMessageStartingWith("cancelling a job as failed needs Slurm 25.05");
    assertThatThrownBy(() -> cross("22.05", "26.05", 0x2000))
        .hasMessage("signal flags 0x2000 are unknown in Slurm 22.05");
  }
}
