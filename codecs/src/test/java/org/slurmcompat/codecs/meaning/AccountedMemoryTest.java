package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class AccountedMemoryTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "20.11 | 0   | 1=4,2=128000,4=2,5=4 | sbatch --mem=0 a        | 64000",
        "19.05 | 0   | 1=4,4=1,1002=3       | sbatch a                | 0",
        "20.11 | 0   |                      | sbatch --hold a         | 0",
        "20.11 | 500 | 1=4,2=1000,4=1       | sbatch --mem=500 a      | 500",
        "20.11 | 0   | 1=4,2=1024,4=1       | srun --mem-per-gpu=1G a | 0",
        "22.05 | 0   | 1=4,2=128000,4=2,5=4 | sbatch --mem=0 a        | 0"
      })
  void anOldSacctGetsTheMemoryOfEachWholeNode(
      String client, long asked, String given, String typed, long shown) {
    Struct job =
        new Struct().set("req_mem", asked).set("tres_alloc_str", given).set("submit_line", typed);

    assertThat(RecordCrossing.reply("AccountedJob", "24.11", client, job).number("req_mem"))
        .isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "22.05 | 1=2,4=2       | 1=4,2=128000,4=2 | 1=2,4=2,2=128000",
        "24.11 | 1=1,2=100,4=1 | 1=2,2=200,4=1    | 1=1,2=100,4=1",
        "24.11 | 1=1,4=1       |                  | 1=1,4=1",
        "19.05 | 1=2,4=2       | 1=4,2=128000,4=2 | 1=2,4=2"
      })
  void aNewSacctGetsTheTotalThatTheJobWasGiven(
      String client, String asked, String given, String shown) {
    Struct job = new Struct().set("tres_req_str", asked).set("tres_alloc_str", given);

    assertThat(RecordCrossing.reply("AccountedJob", "20.11", client, job).text("tres_req_str"))
        .isEqualTo(shown);
  }
}
