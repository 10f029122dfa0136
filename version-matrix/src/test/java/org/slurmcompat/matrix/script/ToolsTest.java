package org.slurmcompat.matrix.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

/** Each file of tools.txt is headed by its name and by the line and key of each error in it. */
class ToolsTest {
  static Stream<Arguments> files() throws IOException {
    try (InputStream in = ToolsTest.class.getResourceAsStream("tools.txt")) {
      return Pattern.compile("(?m)^== ")
          .splitAsStream(new String(in.readAllBytes(), UTF_8))
          .filter(file -> !file.isEmpty())
          .map(file -> Arguments.of((Object[]) file.split(": |\n", 3)));
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void findsTheCallsAndNotTheProse(String name, String errors, String text) {
    for (String saved : List.of(text, text.replace("\n", "\r\n"))) {
      Language language = Language.of(name, saved).orElseThrow();

      assertThat(ScriptCheck.check(name, saved, language, Release.V24_11).orElseThrow().findings())
          .allMatch(finding -> finding.severity() == Severity.ERROR)
          .map(finding -> finding.line().getAsInt() + " " + finding.key())
          .containsExactly(errors.split(", "));
    }
  }

  /** A scan meets every kind of text, and none may stop it. */
  @ParameterizedTest
  @EnumSource
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anyTextIsReadToItsEnd(Language language) throws IOException {
    String all =
        files().map(file -> file.get()[2].toString()).collect(joining())
            + "((i++)); $((1)) ${a:-b} <<E";
    Random random = new Random(language.name().hashCode());
    for (int i = 0; i < 200; i++) {
      StringBuilder text = new StringBuilder("#!/bin/sh\n#SCRON --share\n");
      for (int piece = 0; piece < 30; piece++) {
        int start = random.nextInt(all.length());
        text.append(all, start, Math.min(all.length(), start + random.nextInt(40)));
      }
      long lines = text.chars().filter(c -> c == '\n').count() + 1;

      assertThat(
              ScriptCheck.check("x", text.toString(), language, Release.V24_11)
                  .orElse(Verdict.CLEAN)
                  .findings())
          .as(text.toString())
          .allMatch(
              finding -> finding.line().getAsInt() >= 1 && finding.line().getAsInt() <= lines);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"README", "notes.txt", "guide.md", "slurm-12.out"})
  void proseHasNoLanguage(String name) {
    assertThat(Language.of(name, "Never write\n#SBATCH --share\n")).isEmpty();
  }
}
