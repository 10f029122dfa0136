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
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.software.Libraries;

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

  @ParameterizedTest
  @CsvSource({
    "abi.function-removed, libt.so.1:*, true",
    "abi.*, *:old_*, true",
    "*, lib*.so.*:*call, true",
    "abi.*, libt.so.1:old_call*, true",
    "abi.*, libt.so.1:old, false",
    "abi.*, libt.so.1:old_call*call, false",
    "abi.*, t.so.1:*, false",
    "abi.*, libt.so...old_call, false",
    "conf.*, *, false"
  })
  void aStarStandsForAnyText(String rule, String subject, boolean covers) throws IOException {
    Finding added = AbiRules.BOOK.get("abi.added").note("libt.so.1:new_call", "new function");

    Report report =
        apply(waiver(rule, subject), REMOVED.error("libt.so.1:old_call", "is gone"), added);

    assertThat(report.waived()).hasSize(covers ? 1 : 0);
    assertThat(report.verdict().findings())
        .map(finding -> finding.rule().id())
        .isEqualTo(
            covers
                ? List.of("abi.added")
                : List.of(REMOVED.id(), "abi.added", "gate.unused-waiver"));
  }

  @Test
  void aSonameTakesItsSymbolsAlongButNotItsUsers() throws IOException {
    Finding user = Libraries.needs("portal", "libslurm.so.38", Release.V24_11).orElseThrow();
    Finding elsewhere = REMOVED.error("libt.so.1:f", "is gone").causedBy("libt.so.1");

    Report report =
        apply(
            waiver("abi.soname", "libslurm.so.38")
                + waiver(REMOVED.id(), "libslurm.so.38:g").replace("version = 1", ""),
            REMOVED.error("libslurm.so.38:f", "is gone").causedBy("libslurm.so.38"),
            REMOVED.error("libslurm.so.38:g", "is gone").causedBy("libslurm.so.38"),
            AbiRules.BOOK
                .get("abi.soname")
                .error("libslurm.so.38", "changed")
                .causedBy("libslurm.so.38"),
            user,
            elsewhere);

    assertThat(report.waived()).hasSize(3);
    assertThat(report.verdict().findings()).containsExactly(user, elsewhere);
  }

  @Test
  void aKeyNarrowsAWaiverToOneSetting() throws IOException {
    Finding finding = Rules.get("conf.key-removed").error("slurm.conf", "was removed");

    Report report =
        apply(
            waiver("conf.*", "slurm.conf") + "key = 'cachegroups'",
            finding.withKey("CacheGroups"),
            finding.withKey("FastSchedule"));

    assertThat(report.verdict().findings()).map(Finding::key).containsExactly("FastSchedule");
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

  private static String waiver(String rule, String subject) {
    return "version = 1\n[[waiver]]\nrule = '%s'\nsubject = '%s'\nreason = 'Known'\n"
        .formatted(rule, subject);
  }

  private Report apply(String text, Finding... findings) throws IOException {
    return Waivers.read(Files.writeString(directory.resolve("waivers.toml"), text))
        .applyTo(Report.of("test", Verdict.of(List.of(findings))));
  }
}
