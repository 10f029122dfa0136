package org.slurmcompat.codecs.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.plan.Invented.REPLY_TO_NEW;
import static org.slurmcompat.codecs.plan.Invented.REPLY_TO_OLD;
import static org.slurmcompat.codecs.plan.Invented.REQUEST_TO_NEW;
import static org.slurmcompat.codecs.plan.Invented.REQUEST_TO_OLD;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.layout.LayoutError;

class FieldPlanTest {
  @Test
  void matchesFieldsByName() {
    Invented layout =
        new Invented(
            """
            record R ..22.05
              a u8
              b u8
              s str
              c u16
            record R 23.02..
              c u16
              b u8
              a u8
              s str
            """);

    layout.translates(REPLY_TO_NEW, "0a 0b 00000002 7800 000c", "000c 0b 0a 00000002 7800");
    layout.translates(REPLY_TO_OLD, "000c 0b 0a 00000000", "0a 0b 00000000 000c");
  }

  @ParameterizedTest
  @CsvSource({
    "u16 default NO_VAL, fffe",
    "u64 default INFINITE, ffffffffffffffff",
    "u32 default -1, ffffffff",
    "u32 default 0x10, 00000010",
    "time default NO_VAL, 00000000fffffffe",
    "double default 1, 412e848000000000",
    "str default null, 00000000",
    "str default \"x\", 000000027800",
    "bytes default \"x\", 0000000178",
    "list<u8> default null, fffffffe",
    "list<u8> default empty, 00000000",
    "array16<u8> default empty, 0000",
    "sized<Part> default null, 00000000",
    "Part default empty, 0500"
  })
  void writesTheDefaultOfAFieldThatTheSourceLacks(String field, String bytes) {
    new Invented("record Part\n  a u8 default 5\n  b u8\nrecord R\n  f " + field + " 24.05..")
        .translates(REPLY_TO_NEW, "", bytes);
  }

  @Test
  void sentinelsKeepTheirMeaningInAnotherWidth() {
    Invented layout = new Invented("record R\n  n u16 ..22.05\n  n u32 23.02.. option --count");

    layout.translates(REQUEST_TO_NEW, "fffd", "0000fffd");
    layout.translates(REQUEST_TO_NEW, "fffe", "fffffffe");
    layout.translates(REQUEST_TO_OLD, "ffffffff", "ffff");
    layout.refuses(
        REQUEST_TO_OLD, "0000fffe", "n is too large for Slurm 22.05, whose limit is 65533");
    layout.translates(REPLY_TO_OLD, "00010000", "fffd");
  }

  @Test
  void aRequestMayNotLoseWhatItSets() {
    Invented layout =
        new Invented(
            """
            record R
              added   u8 24.05.. default NO_VAL unset 0 option --added
              hint    u8 24.05.. default 0 ignorable
              kept    u8
              removed u8 ..23.02 default 0
            """);

    layout.translates(REQUEST_TO_OLD, "fe 09 01", "01 00");
    layout.translates(REQUEST_TO_OLD, "00 09 01", "01 00");
    layout.refuses(
        REQUEST_TO_OLD,
        "02 00 01",
        "--added needs Slurm 24.05; this cluster runs 22.05 and this client is 24.11");
    layout.refuses(REQUEST_TO_NEW, "01 05", "removed was removed in Slurm 23.11");
    layout.translates(REPLY_TO_OLD, "02 09 01", "01 00");
    assertThat(layout.plan(REQUEST_TO_OLD).losses())
        .containsExactly(new Loss("--added", true), new Loss("hint", false));
  }

  @Test
  void aFieldThatAMeaningReadsIsNotLost() {
    Invented layout =
        new Invented(
            """
            record R
              family u16 as AddressFamily 23.02..
              ipv4   u8 ..22.05
              port   u8 ..22.05
            """);

    layout.translates(REQUEST_TO_NEW, "01 02", "0002");
    assertThat(layout.plan(REQUEST_TO_NEW).losses()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "a u8 23.02.., a has no source and no default",
    "a u8 ..22.05, 'a can be lost, and has neither default nor ignorable'",
    "a u8 ..22.05;  a str 23.02.., a changes its type and needs a meaning",
    "a u64 ..22.05;  a double 23.02.., a is a double in one release only",
    "a u8 as One ..22.05;  a u8 as Other 23.02.., a is both One and Other",
    "a u8 as Nowhere, there is no Meaning named Nowhere"
  })
  void whatCannotBeTranslatedDoesNotCompile(String fields, String problem) {
    Invented layout = new Invented("record R\n  " + fields.replace(';', '\n'));

    assertThatThrownBy(() -> layout.plan(REQUEST_TO_NEW))
        .isInstanceOf(LayoutError.class)
        .hasMessageContaining(problem);
  }

  @Test
  void aBodyHasToEndWithItsLastField() {
    Invented layout = new Invented("record R\n  a u16\n  s str\n  b u8 23.02.. default 0");

    layout.findsMalformed(REPLY_TO_NEW, "00", "ends inside the value at byte 0");
    layout.findsMalformed(REPLY_TO_NEW, "0001 00000003 7800", "ends inside the value at byte 2");
    layout.findsMalformed(REPLY_TO_NEW, "0001 ffffffff 7800", "ends inside the value at byte 2");
    layout.findsMalformed(REPLY_TO_NEW, "0001 00000000 ff", "the fields end at byte 6");
  }
}
