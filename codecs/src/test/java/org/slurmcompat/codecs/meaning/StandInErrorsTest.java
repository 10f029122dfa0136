package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class StandInErrorsTest {
  @ParameterizedTest
  @CsvSource({
    "24.11, 22.05, 2178, 2014",
    "26.05, 24.11, 2178, 2178",
    "22.05, 20.11, 2134, 2072",
    "24.11, 22.05, 2040, 2016",
    "26.05, 23.11, 2186, 2073",
    "19.05, 20.02, 1054, 1054"
  })
  void aClientGetsTheErrorOrElseTheOneFromWhichItWasSplit(
      String controller, String client, long sent, long read) {
    Struct reply = new Struct().set("return_code", sent);
    assertThat(RecordCrossing.reply("ReturnCode", controller, client, reply).number("return_code"))
        .isEqualTo(read);
  }
}
