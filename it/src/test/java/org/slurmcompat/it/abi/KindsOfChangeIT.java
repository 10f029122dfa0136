package org.slurmcompat.it.abi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles each pair of changes.txt, and holds compat's findings against abidiff's. */
class KindsOfChangeIT {
  record Change(String name, String expected, List<String> lines) {
    String source(char left) {
      return lines.stream()
          .filter(line -> line.charAt(0) != left)
          .map(line -> line.substring(1) + "\n")
          .collect(Collectors.joining());
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Change> changes() throws IOException {
    try (InputStream in = KindsOfChangeIT.class.getResourceAsStream("changes.txt")) {
      return Arrays.stream(new String(in.readAllBytes(), UTF_8).split("\n== "))
          .skip(1)
          .map(
              block -> {
                List<String> lines = block.lines().toList();
                String[] head = lines.get(0).split(" => ", 2);
                return new Change(head[0], head[1], lines.subList(1, lines.size()));
              });
    }
  }

  @ParameterizedTest
  @MethodSource("changes")
  void findsWhatAbidiffFinds(Change change, @TempDir Path directory) throws Exception {
    Workshop shop = new Workshop(directory);
    shop.write("old.c", change.source('+'));
    shop.write("new.c", change.source('-'));
    shop.sh("for side in old new; do lib $side/libt.so.1 -g -O2 -nostdlib <$side.c; done");

    Outcome ours = shop.check("abi diff ./old/libt.so.1 ./new/libt.so.1 --require-debug");
    Abidiff theirs = Abidiff.of(shop, "old/libt.so.1 new/libt.so.1");

    boolean breaks = !change.expected().startsWith("compatible");
    assertThat(ours.errors()).isEqualTo(breaks ? List.of(change.expected()) : List.of());
    assertThat(ours.counts()).isEqualTo(theirs.counts());
    assertThat(theirs.findsABreak())
        .as(theirs.report())
        .isEqualTo(breaks ^ change.expected().endsWith("abidiff differs"));
    if (breaks) {
      String subject = change.expected().substring(change.expected().indexOf(' ') + 1);
      assertThat(theirs.report()).containsPattern("\\b" + subject + "\\b");
    }
  }
}
