package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.meaning.JobCrossing.cross;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;
import static org.slurmcompat.codecs.meaning.JobCrossing.update;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaterSettingTest {
  @ParameterizedTest
  @CsvSource({
    "mail_user, 19.05, MailUser,  20.02",
    "std_err,   22.05, StdErr,    23.02",
    "std_in,    22.05, StdIn,     23.02",
    "mcs_label, 24.11, MCSLabel,  25.05"
  })
  void refusesAnUpdateThatTheControllerWouldIgnore(
      String field, String controller, String key, String since) {
    assertThatThrownBy(() -> cross("26.05", controller, update().set(field, "x")))
        .hasMessageStartingWith("updating %s needs Slurm %s", key, since);
    assertThat(cross("26.05", since, update().set(field, "x")).text(field)).isEqualTo("x");
    assertThat(cross("26.05", controller, newJob().set(field, "x")).text(field)).isEqualTo("x");
  }

  @Test
  void refusesExtraOnANewJobToo() {
    assertThatThrownBy(() -> cross("24.11", "22.05", newJob().set("extra", "x")))
        .hasMessageStartingWith("--extra needs Slurm 23.02");
  }
}
