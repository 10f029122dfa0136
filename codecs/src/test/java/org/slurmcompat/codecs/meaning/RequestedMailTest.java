package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.meaning.JobCrossing.NO_VAL16;
import static org.slurmcompat.codecs.meaning.JobCrossing.cross;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;
import static org.slurmcompat.codecs.meaning.JobCrossing.update;

import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class RequestedMailTest {
  private static long events(String client, String controller, Struct job, long events) {
    return cross(client, controller, job.set("mail_type", events)).number("mail_type");
  }

  @Test
  void allIsAllThatTheControllerKnows() {
    assertThat(events("24.11", "20.02", newJob(), 0x50f)).isEqualTo(0x10f);
    assertThat(events("20.02", "24.11", newJob(), 0x10f)).isEqualTo(0x50f);
    assertThat(events("20.02", "24.11", newJob(), 0x3)).isEqualTo(0x3);
  }

  @Test
  void anUpdateThatNamesNoEventsChangesNone() {
    assertThat(events("19.05", "22.05", update(), 0)).isEqualTo(NO_VAL16);
    assertThat(events("22.05", "19.05", update(), NO_VAL16)).isZero();
  }

  @Test
  void refusesWhatTheControllerWouldIgnore() {
    assertThatThrownBy(() -> events("24.11", "20.02", newJob(), 0x400))
        .hasMessageStartingWith("--mail-type=INVALID_DEPEND needs Slurm 20.11");
    assertThatThrownBy(() -> events("24.11", "19.05", update(), 0x2))
        .hasMessageStartingWith("updating MailType needs Slurm 20.02");
  }
}
