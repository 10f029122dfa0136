package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class LaunchOvercommitTest {
  private static final long LABEL_IO = 0x10;
  private static final long OVERCOMMIT = 0x80;

  private static long flags(String client, String node, long sent) {
    Struct launch = RecordCrossing.newLaunch().set("flags", sent);
    return RecordCrossing.request("Launch", client, node, launch).number("flags");
  }

  @Test
  void aNewerNodeLetsAnOlderClientsTasksShareCpus() {
    assertThat(flags("21.08", "22.05", LABEL_IO)).isEqualTo(LABEL_IO | OVERCOMMIT);
  }

  @Test
  void aClientThatCanSaySoDecides() {
    assertThat(flags("22.05", "24.11", LABEL_IO)).isEqualTo(LABEL_IO);
    assertThat(flags("22.05", "24.11", OVERCOMMIT)).isEqualTo(OVERCOMMIT);
    assertThat(flags("24.11", "20.11", LABEL_IO | OVERCOMMIT)).isEqualTo(LABEL_IO);
  }
}
