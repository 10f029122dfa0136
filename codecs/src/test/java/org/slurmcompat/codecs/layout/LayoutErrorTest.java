package org.slurmcompat.codecs.layout;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.matrix.Release;

/** A mistake in a layout file is reported with its line. */
class LayoutErrorTest {
  @ParameterizedTest(name = "{2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          recrod R                                  | 1 | unknown word recrod
          record                                    | 1 | the line ends too early
          record R;   a u8                          | 2 | indent by two spaces a level
          record R;    a u8                         | 2 | indent by two spaces a level
          record R;  a                              | 2 | the line ends too early
          record R;  a u24                          | 2 | 22.05 has no record or type u24
          record R;  a set<u8>                      | 2 | unknown type set<u8>
          record R;  a u8 optional                  | 2 | unknown word optional
          record R;  a u8 default                   | 2 | the line ends too early
          record R;  a u8 default 256               | 2 | 256 does not fit
          record R;  a str default 1                | 2 | '1' is no value of this type
          record R;  a u8 20.11.. ..23.02           | 2 | a line takes one span
          record R;  a u8 22.06..                   | 2 | unknown Slurm release '22.06'
          record R;  a u8;    b u8                  | 2 | nothing is indented under a field
          record R;  a u8 ..22.05;  a u16 22.05..   | 3 | a stands twice in 22.05
          record R;  a u8[n];  n u8                 | 2 | no earlier field n in 22.05
          record R;  n str;  a u8[n]                | 3 | a counter is a number
          record R;  if a;    b u8                  | 2 | no earlier field a in 22.05
          record R;  a u8;  if a < 2;    b u8       | 3 | unknown test <
          record S;record R;  s S;  if s;    b u8   | 4 | only a number, text or counted list
          record R;  include S;record S 23.02..     | 2 | 22.05 has no record or type S
          record R;  include R                      | 1 | a record may not contain itself
          record R;  items list<R>                  | 1 | a record may not contain itself
          record R ..22.05;record R 22.05..         | 2 | R is defined twice for one release
          table T;table T                           | 2 | T is defined twice
          table T;  row A 1                         | 2 | unknown word row
          table T;  value A 1;  value A 2 26.05     | 3 | A stands twice in 26.05
          table T;  value A 1;  value B 1 26.05     | 3 | the number 1 stands twice in 26.05
          table T;  value A 1;  flag B 0x100        | 1 | a table of values and flags needs a mask
          request ASK -                             | 1 | a request, and only a request, either reads
          reply ANSWER - changes                    | 1 | a request, and only a request, either reads
          request ASK - reads often                 | 1 | unknown word often
          reply ANSWER -;reply ANSWER - 26.05       | 2 | ANSWER is defined twice for one release
          """)
  void namesTheLineAndTheProblem(String lines, int line, String problem) {
    Map<String, String> files = Map.of("x.layout", lines.replace(';', '\n'));

    assertThatThrownBy(() -> new Layouts(files).record("R", Release.V22_05))
        .isInstanceOf(LayoutError.class)
        .hasMessageStartingWith("x.layout:" + line + ": " + problem);
  }
}
