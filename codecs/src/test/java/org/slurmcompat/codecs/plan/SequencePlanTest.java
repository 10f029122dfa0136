package org.slurmcompat.codecs.plan;

import static org.slurmcompat.codecs.plan.Invented.REPLY_TO_NEW;
import static org.slurmcompat.codecs.plan.Invented.REPLY_TO_OLD;
import static org.slurmcompat.codecs.plan.Invented.REQUEST_TO_OLD;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SequencePlanTest {
  private static Invented changing(String before, String after) {
    return new Invented(
        """
        record Item
          a u8
          b u8 23.02.. default 9
        record R ..22.05
          %s
        record R 23.02..
          %s
        """
            .formatted(before.replace("; ", "\n  "), after.replace("; ", "\n  ")));
  }

  @ParameterizedTest
  @CsvSource({
    "s array16<u8>, s array<u16>, 0002 01 fe, 00000002 0001 fffe",
    "s array<Item>, s list<Item>, 00000002 01 02, 00000002 0109 0209",
    "s list<Item>, s list<Item>, fffffffe, fffffffe",
    "n u8; gap u8; s Item[n], gap u8; s list<Item>, 02 07 01 02, 07 00000002 0109 0209",
    "n u32 default NO_VAL; s u8[n], s list<u8>, fffffffe, fffffffe",
    "n u8; s u8[n]; t u8[n], n u16; t u8[n]; s u8[n], 02 0102 0304, 0002 0304 0102",
    "s array<array16<u8>>, s array<array<u8>>, 00000002 0001 05 0000, 00000002 00000001 05 00000000",
    "s sized<Item>, s sized<Item>, 00000001 01, 00000002 0109",
    "s sized<Item>, s sized<Item>, 00000000, 00000000",
    "s Item, s sized<Item>, 01, 00000002 0109",
    "s str, s bytes, 00000002 7800, 00000001 78"
  })
  void kindsTranslateIntoEachOther(String before, String after, String oldBytes, String newBytes) {
    changing(before, after).translates(REPLY_TO_NEW, oldBytes, newBytes);
    changing(before, after).translates(REPLY_TO_OLD, newBytes, oldBytes);
  }

  @Test
  void aNullListIsAnEmptyArray() {
    changing("s array<u8>", "s list<u8>").translates(REPLY_TO_OLD, "fffffffe", "00000000");
  }

  @Test
  void aNewSequenceIsAsLongAsThoseThatShareItsCounter() {
    changing("n u8; s u8[n]", "n u8; s u8[n]; t u16[n] default empty")
        .translates(REPLY_TO_NEW, "02 0102", "02 0102 00000000");
  }

  @Test
  void aRequestMayLoseASequenceOnlyWithoutItems() {
    Invented layout = changing("a u8", "a u8; s list<u8> default null option --items");

    layout.translates(REQUEST_TO_OLD, "01 00000000", "01");
    layout.refuses(REQUEST_TO_OLD, "01 00000001 05", "--items needs Slurm 23.02");
  }

  @Test
  void tooManyItemsForTheTargetsCountAreRefused() {
    changing("s array16<u8>", "s array<u8>")
        .refuses(REQUEST_TO_OLD, "00010000" + "00".repeat(0x10000), "s has too many items");
  }

  @ParameterizedTest
  @CsvSource({
    "s array<Item>, 7fffffff 01",
    "s array<u64>, 20000000 01",
    "s array<Item>, fffffffd",
    "n u64; s Item[n], 8000000000000000 01"
  })
  void aCountBeyondTheBodyIsMalformed(String fields, String bytes) {
    changing(fields, fields).findsMalformed(REPLY_TO_NEW, bytes, "exceeds the message");
  }

  @Test
  void aSizedValueHasToFillItsLength() {
    changing("s sized<Item>", "s sized<Item>")
        .findsMalformed(REPLY_TO_NEW, "00000002 0102", "end at byte 5, but their length says 6");
  }
}
