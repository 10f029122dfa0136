package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class ReasonAuthorTest {
  private static final Translation UPDATE = new Translation("REQUEST_UPDATE_NODE");

  @ParameterizedTest
  @CsvSource({
    "26.05, 21.08, 0, 1001",
    "22.05, 19.05, 0, 1001",
    "21.08, 19.05, 77, 77",
    "20.11, 22.05, 77, 77",
    "23.02, 22.05, 0, 0"
  })
  void theSenderIsTheAuthorWhereTheClientNamesNone(
      String from, String to, long sent, long expected) {
    Struct drain = new Struct().set("reason", "fan").set("reason_uid", sent);
    assertThat(UPDATE.cross(from, to, drain).number("reason_uid")).isEqualTo(expected);
  }

  @Test
  void noReasonHasNoAuthor() {
    assertThat(UPDATE.cross("26.05", "19.05", new Struct()).number("reason_uid")).isZero();
  }
}
