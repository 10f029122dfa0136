package org.slurmcompat.codecs.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

class LayoutsTest {
  private static final Layouts LAYOUTS =
      new Layouts(
          Map.of(
              "x.layout",
              """
              table MessageType
                value OLD_QUESTION  7  ..20.11
                value NEW_QUESTION  7  23.11..
                value UNLISTED      8

              request OLD_QUESTION  -     changes  # no body
              request NEW_QUESTION  Body  reads    by "tool --all"  since 23.11.5  emulated StandIn

              record Body
                moved  u8   ..23.11
                include Part 24.05..
                name   str  default "a # b"  option "--name or -n"
                moved  u16  24.05..

              record Part
                part  u32
              """));

  @Test
  void aReusedNumberNamesEachReleasesOwnMessage() {
    assertThat(LAYOUTS.messageName(7, Release.V19_05)).isEqualTo("OLD_QUESTION");
    assertThat(LAYOUTS.messageName(7, Release.V22_05)).isEqualTo("message type 7");
    assertThat(LAYOUTS.messageName(7, Release.V26_05)).isEqualTo("NEW_QUESTION");
  }

  @Test
  void onlyListedMessagesAreTranslated() {
    assertThat(LAYOUTS.message(8, Release.V22_05)).isEmpty();
    assertThat(LAYOUTS.message("OLD_QUESTION", Release.V21_08)).isEmpty();
    assertThat(LAYOUTS.body("OLD_QUESTION", Release.V20_11).fields()).isEmpty();
  }

  @Test
  void aMessageKeepsWhatItsLineSays() {
    MessageLayout message = LAYOUTS.message(7, Release.V24_11).orElseThrow();

    assertThat(message.kind()).isEqualTo(MessageLayout.Kind.READS);
    assertThat(message.commands()).isEqualTo("tool --all");
    assertThat(message.since()).isEqualTo(SlurmVersion.parse("23.11.5"));
    assertThat(message.emulation()).isEqualTo("StandIn");
  }

  @Test
  void spansAndIncludesChooseTheFields() {
    assertThat(LAYOUTS.record("Body", Release.V23_11).fields())
        .extracting(Field::name)
        .containsExactly("moved", "name");
    assertThat(LAYOUTS.record("Body", Release.V24_05).fields())
        .extracting(Field::name)
        .containsExactly("part", "name", "moved");
  }

  @Test
  void quotesHoldSpacesAndCommentSigns() {
    Field name = LAYOUTS.record("Body", Release.V23_11).field("name");

    assertThat(name.fallback()).isEqualTo(new Literal("a # b"));
    assertThat(name.label()).isEqualTo("--name or -n");
  }
}
