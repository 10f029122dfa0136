package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class NoDefaultAccountTest {
  private static String crossed(String client, String daemon, String account) {
    Struct change = new Struct().set("change", new Struct().set("default_acct", account));
    return new Translation("DBD_MODIFY_USERS")
        .cross(client, daemon, change)
        .struct("change")
        .text("default_acct");
  }

  @Test
  void anEmptyNameNeedsADaemonFrom2205() {
    assertThat(crossed("24.11", "22.05", "")).isEmpty();
    assertThatThrownBy(() -> crossed("24.11", "21.08", ""))
        .hasMessageStartingWith("An empty DefaultAccount needs Slurm 22.05");
  }

  @Test
  void aNameOrNoneCarriesOver() {
    assertThat(crossed("24.11", "20.11", "physics")).isEqualTo("physics");
    assertThat(crossed("24.11", "20.11", null)).isNull();
  }
}
