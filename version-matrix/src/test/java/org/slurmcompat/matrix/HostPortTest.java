package org.slurmcompat.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostPortTest {
  @Test
  void bracketsBelongToTheTextAndNotToTheHost() {
    assertThat(HostPort.parse("[fd00::1]:6827"))
        .isEqualTo(new HostPort("fd00::1", 6827))
        .hasToString("[fd00::1]:6827");
    assertThat(HostPort.parse("login-1.example:1")).isEqualTo(new HostPort("login-1.example", 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "login", "::1:6827", "a:70000", "a:-1", "a b:1", "a)\nX=(b:1"})
  void refusesWhatIsNotOneHostAndPort(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> HostPort.parse(text));
  }
}
