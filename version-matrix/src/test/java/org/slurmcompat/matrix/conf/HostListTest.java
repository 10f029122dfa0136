package org.slurmcompat.matrix.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostListTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a,b           | a b",
        "n[08-11,3]    | n08 n09 n10 n11 n3",
        "n[9-10],x     | n9 n10 x",
        "r[1-2]n[1-2]i | r1n1i r1n2i r2n1i r2n2i",
        "10.0.0.[1-2]  | 10.0.0.1 10.0.0.2"
      })
  void expands(String list, String hosts) {
    assertThat(String.join(" ", HostList.expand(list))).isEqualTo(hosts);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"n[1", "n1]", "n[]", "n[a-b]", "n[3-1]", "n[0-999999999]", "n[0-999]m[0-999]"})
  void refusesMalformedAndHugeLists(String list) {
    assertThatIllegalArgumentException().isThrownBy(() -> HostList.expand(list));
  }
}
