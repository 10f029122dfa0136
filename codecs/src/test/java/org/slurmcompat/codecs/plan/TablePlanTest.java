package org.slurmcompat.codecs.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.plan.Invented.REPLY_TO_NEW;
import static org.slurmcompat.codecs.plan.Invented.REPLY_TO_OLD;
import static org.slurmcompat.codecs.plan.Invented.REQUEST_TO_NEW;
import static org.slurmcompat.codecs.plan.Invented.REQUEST_TO_OLD;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablePlanTest {
  private static final Invented STATE =
      new Invented(
          """
          record R
            state u16 as State
          table State
            mask 0xff
            same 0x10 0x1f
            fallback OTHER
            value OTHER    9
            value SHIFTED  1       ..22.05
            value SHIFTED  2       23.02..
            value ADDED    1       24.05..  option --added
            value NEARLY   3       24.05..  or SHIFTED
            value FARTHER  4       24.05..  or NEARLY
            flag  STEADY   0x100
            flag  MOVED    0x200   ..22.05
            flag  MOVED    0x400   23.02..
            flag  REUSING  0x200   23.11..  option --reusing
            flag  HINT     0x800   23.11..  ignorable
            flag  RETIRED  0x1000  ..23.02
          """);

  @ParameterizedTest
  @CsvSource({"0001, 0002", "0301, 0502", "0115, 0115", "fffe, fffe", "ffff, ffff"})
  void rowsTravelByName(String oldNumber, String newNumber) {
    STATE.translates(REQUEST_TO_NEW, oldNumber, newNumber);
    STATE.translates(REQUEST_TO_OLD, newNumber, oldNumber);
  }

  @Test
  void aStandInTakesThePlaceOfAMissingRow() {
    STATE.translates(REQUEST_TO_OLD, "0003", "0001");
    STATE.translates(REPLY_TO_OLD, "0004", "0001");
  }

  @Test
  void aRequestMayLoseOnlyIgnorableRows() {
    STATE.translates(REQUEST_TO_OLD, "0809", "0009");
    STATE.refuses(REQUEST_TO_OLD, "0001", "--added needs Slurm 24.05");
    STATE.refuses(REQUEST_TO_OLD, "0209", "--reusing needs Slurm 23.11");
    STATE.refuses(REQUEST_TO_NEW, "1009", "RETIRED was removed in Slurm 23.11");
    assertThat(STATE.plan(REQUEST_TO_OLD).losses())
        .containsExactly(
            new Loss("--added", true), new Loss("--reusing", true), new Loss("HINT", false));
  }

  @Test
  void aReplyLosesFlagsAndGetsTheFallback() {
    STATE.translates(REPLY_TO_OLD, "0b01", "0109");
  }

  @Test
  void anUnknownNumberIsNeverPassedOn() {
    STATE.refuses(REQUEST_TO_NEW, "0002", "State 0x2 of Slurm 22.05 has no known meaning in 24.11");
    STATE.refuses(REQUEST_TO_NEW, "0409", "State 0x400 of Slurm 22.05 has no known meaning");
    STATE.translates(REPLY_TO_NEW, "0402", "0009");
  }

  @Test
  void aTableAppliesToEachItemAndAcrossWidths() {
    Invented layout =
        new Invented(
            """
            record R
              flags array16<u8>  as Flags ..22.05
              flags array16<u16> as Flags 23.02..
            table Flags
              flag LOW  0x1
              flag HIGH 0x100
            """);

    layout.translates(REPLY_TO_OLD, "0002 0101 fffe", "0002 01 fe");
    layout.refuses(REQUEST_TO_OLD, "0001 0100", "HIGH");
  }

  @Test
  void aRowMayHaveTheNumberOfASentinel() {
    new Invented(
            """
            record R
              step u8 as Step
            table Step
              value BATCH 0xfe ..22.05
              value BATCH 0xfb 23.02..
            """)
        .translates(REPLY_TO_NEW, "fe", "fb");
  }
}
