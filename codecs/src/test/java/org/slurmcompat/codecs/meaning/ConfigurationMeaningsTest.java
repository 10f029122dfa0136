package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class ConfigurationMeaningsTest {
  private static final String MESSAGE = "RESPONSE_BUILD_INFO";

  private static Struct shown(String controller, String client, Struct configuration) {
    Release from = Release.parse(controller);
    Release to = Release.parse(client);
    byte[] body =
        Plans.of(MESSAGE, Direction.reply(from, to))
            .translate(new Message(MESSAGE, configuration).encode(from), new Sender(0, 0))
            .toByteArray();
    return Message.decode(MESSAGE, to, body).body();
  }

  @Test
  void switchesBecomeFlagsAndBack() {
    Struct switches = new Struct().set("fast_schedule", 2).set("use_pam", 1);
    assertThat(shown("19.05", "24.11", switches).number("conf_flags")).isEqualTo(0x11);

    assertThat(shown("24.11", "19.05", new Struct().set("conf_flags", 0x24)).asMap())
        .containsEntry("fast_schedule", 1L)
        .containsEntry("disable_root_jobs", 1L)
        .containsEntry("track_wckey", 1L)
        .containsEntry("use_pam", 0L);
  }

  @Test
  void severalScriptsAreShownInOneLine() {
    Struct older = shown("24.11", "22.05", new Struct().set("prolog_list", List.of("/a", "/b")));
    assertThat(older.text("prolog")).isEqualTo("/a,/b");
    assertThat(older.text("epilog")).isNull();

    Struct newer = shown("22.05", "24.11", new Struct().set("epilog", "/c"));
    assertThat(newer.list("epilog_list")).isEqualTo(List.of("/c"));
    assertThat(newer.list("prolog_list")).isEmpty();
  }

  @Test
  void oneTimeoutStandsForTwo() {
    Struct two = new Struct().set("prolog_timeout", 30).set("epilog_timeout", 50);
    assertThat(shown("26.05", "24.11", two).number("prolog_epilog_timeout")).isEqualTo(50);

    assertThat(shown("24.11", "26.05", new Struct().set("prolog_epilog_timeout", 40)).asMap())
        .containsEntry("prolog_timeout", 40L)
        .containsEntry("epilog_timeout", 40L);
  }

  @ParameterizedTest
  @CsvSource({"601, 600", "0, 0xffffffff"})
  void suspendTimeIsCountedFromOneUpTo2011(long older, long newer) {
    assertThat(
            shown("20.11", "21.08", new Struct().set("suspend_time", older)).number("suspend_time"))
        .isEqualTo(newer);
    assertThat(
            shown("26.05", "19.05", new Struct().set("suspend_time", newer)).number("suspend_time"))
        .isEqualTo(older);
  }
}
