package org.slurmcompat.codecs.plan;

import static org.slurmcompat.codecs.plan.Invented.REPLY_TO_NEW;
import static org.slurmcompat.codecs.plan.Invented.REPLY_TO_OLD;
import static org.slurmcompat.codecs.plan.Invented.REQUEST_TO_OLD;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardPlanTest {
  @ParameterizedTest
  @CsvSource({
    "u8, '', 01, 00",
    "u8, == 2, 02, 03",
    "u8, != NO_VAL, 00, fe",
    "u8, & 0x80, 81, 7f",
    "str, '', 0000000100, 00000000",
    "list<u8>, '', 0000000105, fffffffe",
    "list<u8>, '', 0000000105, 00000000"
  })
  void aGuardDecidesWhetherItsFieldsAreThere(String type, String test, String holds, String fails) {
    Invented layout =
        new Invented(
            """
            record R
              subject %s
              if subject %s
                old u8
                new u8 23.02.. default 9
              last u8
            """
                .formatted(type, test));

    layout.translates(REPLY_TO_NEW, holds + "01 02", holds + "01 09 02");
    layout.translates(REPLY_TO_NEW, fails + "02", fails + "02");
  }

  @Test
  void aFieldThatItsGuardLeftOutTakesItsDefault() {
    Invented layout =
        new Invented(
            """
            record R ..22.05
              a u8 default 7
              b u8
            record R 23.02..
              has_both u8 default 1
              if has_both
                a u8
                b u8
            """);

    layout.translates(REPLY_TO_OLD, "00", "07 00");
    layout.translates(REPLY_TO_OLD, "01 02 03", "02 03");
    layout.translates(REPLY_TO_NEW, "02 03", "01 02 03");
  }

  @Test
  void oneItemsGuardsSayNothingAboutTheNext() {
    Invented layout =
        new Invented(
            """
            record R
              items array16<Item>
            record Item
              outer u8
              if outer
                inner u8
                if inner
                  old u8
                  new u8 23.02.. default 9
            """);

    layout.translates(REPLY_TO_NEW, "0003 010105 00 0100", "0003 01010509 00 0100");
  }

  @Test
  void aRequestMayNotLoseAFieldToTheTargetsGuard() {
    Invented layout =
        new Invented(
            """
            record R
              kind u8
              if kind ..22.05
                size u8 default 0
              size u8 23.02.. default 0 option --size
            """);

    layout.translates(REQUEST_TO_OLD, "01 05", "01 05");
    layout.translates(REQUEST_TO_OLD, "00 00", "00");
    layout.refuses(REQUEST_TO_OLD, "00 05", "--size");
  }
}
