package org.slurmcompat.abi.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.abi.diff.AbiRules;
import org.slurmcompat.abi.report.Report;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.Verdict;

class WaiversTest {
  private static final Rule REMOVED = AbiRules.BOOK.get("abi.function-removed");
  private static final Rule SIGNATURE = AbiRules.BOOK.get("abi.signature");
  private static final String FILE =
      """
      version = 1
      [[waiver]]
      rule = "abi.function-removed"
      subject = "libcafé.so:old"
      reason = "Dépréciée depuis 2021"
      """;

  @TempDir Path directory;

  static List<String> savedForms() {
    return List.of(
        FILE,
        FILE.replace("\n", "\r\n"),
        "\uFEFF\r\n# Révisé\r\n" + FILE.replace("\n", "  \r\n\r\n"),
        FILE.strip());
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void aWaiverCoversOneRuleAndOneSubject(String text) throws IOException {
    Finding covered = REMOVED.error("libcafé.so:old", "is gone");
    Finding otherSubject = REMOVED.error("libcafé.so:older", "is gone");
    Finding otherRule = SIGNATURE.error("libcafé.so:old", "changed");

    Report report = apply(text, covered, otherSubject, otherRule);

    assertThat(report.waived())
        .containsExactly(new Report.Waived(covered, "Dépréciée depuis 2021"));
    assertThat(report.verdict().findings()).containsExactly(otherSubject, otherRule);
  }

  @Test
  void anUnusedWaiverIsAWarning() throws IOException {
    Verdict verdict = apply(FILE).verdict();

    assertThat(verdict.compatible()).isTrue();
    assertThat(verdict.findings())
        .map(finding -> finding.rule().id() + ": " + finding.message())
        .containsExactly(
            "gate.unused-waiver: no finding of abi.function-removed has the subject libcafé.so:old");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          version = 1        | version = 2   | must begin with 'version = 1'
          version = 1        | ''            | must begin with 'version = 1'
          reason = .*        | ''            | waiver 1 needs a reason
          reason = .*        | reason = " "  | waiver 1 needs a reason
          subject = .*       | subject = []  | waiver 1 needs a subject
          reason             | Reason        | unknown key 'Reason'
          \\[(\\[waiver])]   | $1            | with two brackets
          rule = "           | rule =        | waivers.toml:3 is not valid TOML
          (?s)\\[\\[.*       | $0$0          | waiver 2 repeats
          """)
  void namesWhatIsWrongWithAFile(String pattern, String replacement, String cause) {
    assertThatIOException()
        .isThrownBy(() -> apply(FILE.replaceFirst(pattern, replacement)))
        .withMessageContaining(cause);
  }

  @Test
  void anotherEncodingIsNamedAsTheCause() throws IOException {
    Path file = Files.writeString(directory.resolve("w.toml"), FILE, StandardCharsets.ISO_8859_1);

    assertThatIOException().isThrownBy(() -> Waivers.read(file)).withMessageContaining("UTF-8");
  }

  private Report apply(String text, Finding... findings) throws IOException {
    return Waivers.read(Files.writeString(directory.resolve("waivers.toml"), text))
        .applyTo(Report.of("test", Verdict.of(List.of(findings))));
  }
}
