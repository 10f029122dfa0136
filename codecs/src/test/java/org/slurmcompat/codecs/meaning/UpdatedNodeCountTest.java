package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class UpdatedNodeCountTest {
  @ParameterizedTest
  @CsvSource({
    "20.02, 26.05, 42, 2, 0xfffffffe, 2",
    "22.05, 23.02, 42, 2, 0, 2",
    "22.05, 24.11, 42, 2, 3, 3",
    "22.05, 24.11, 42, 0, 0xfffffffe, 0xfffffffe",
    "22.05, 24.11, 42, 0xffffffff, 0xfffffffe, 0xfffffffe",
    "22.05, 24.11, , 2, 0xfffffffe, 0xfffffffe",
    "19.05, 22.05, 42, 2, 0xfffffffe, 0xfffffffe"
  })
  void oneCountOfAnOlderScontrolIsTheMostToo(
      String client, String controller, String id, long fewest, long most, long sent) {
    Struct job =
        JobCrossing.newJob().set("job_id_str", id).set("min_nodes", fewest).set("max_nodes", most);
    assertThat(JobCrossing.cross(client, controller, job).number("max_nodes")).isEqualTo(sent);
  }
}
