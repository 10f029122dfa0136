package org.slurmcompat.codecs.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.LayoutError;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.matrix.Release;

class AllPairsCompileTest {
  private static final Layouts LAYOUTS = Layouts.shipped();

  static List<String> messages() {
    return LAYOUTS.messageNames();
  }

  @ParameterizedTest
  @MethodSource("messages")
  void everyFieldHasASourceOrADefault(String message) {
    List<Release> releases =
        Stream.of(Release.values())
            .filter(release -> LAYOUTS.message(message, release).isPresent())
            .toList();
    Map<String, String> problems = new TreeMap<>();
    for (Release from : releases) {
      boolean isRequest = LAYOUTS.message(message, from).orElseThrow().isRequest();
      for (Release to : releases) {
        try {
          Plans.of(message, new Direction(from, to, isRequest));
        } catch (LayoutError e) {
          problems.putIfAbsent(e.getMessage().replaceAll(" \\(.*", ""), e.getMessage());
        }
      }
    }
    assertThat(releases).as("the releases whose MessageType has this name").isNotEmpty();
    assertThat(problems.values()).isEmpty();
  }
}
