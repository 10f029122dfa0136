package org.slurmcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.abi.report.Format;
import org.slurmcompat.matrix.rules.Rules;

class MatrixCommandTest {
  @Test
  void theGatewayServesEveryPairThatSlurmDoesNot() throws IOException {
    JsonNode report = Outcome.of("matrix --format json").json();
    assertThat(report.at("/summary/native").asInt()).isEqualTo(37);
    assertThat(report.at("/summary/throughGateway").asInt()).isEqualTo(107);
    assertThat(report.get("pairs")).hasSize(144);
    assertThat(report.at("/pairs/12"))
        .hasToString("{\"client\":\"20.02\",\"controller\":\"19.05\",\"state\":\"gateway\"}");
  }

  @Test
  void drawsTheGrid() {
    assertThat(Outcome.of("matrix").out()).containsPattern("\n23.02( +g){5}( +N){4}( +g){3}\n");
    assertThat(Outcome.of("matrix --format markdown").out())
        .contains("|---|\n| 19.05 | native | native | native | gateway |");
    assertThat(Outcome.of("matrix --format html").out()).contains("<table", "gateway", "26.05");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void showsWhatAPairLosesInEachFormat(Format format) {
    Outcome outcome = Outcome.of("matrix --client 26.05 --controller 22.05 --format", format);
    assertThat(outcome.exit()).isZero();
    assertThat(outcome.out()).contains("--segment", "gateway.refused");
  }

  @Test
  void aNativePairLosesNothingToTheGateway() {
    assertThat(Outcome.of("matrix --client 23.02 --controller 24.11").out())
        .contains("no findings", "State: native");
  }

  @Test
  void givesTheStopsOfAnUpgrade() throws IOException {
    assertThat(
            Outcome.of("matrix --from 20.11.4 --to 25.11 --format json")
                .json()
                .at("/summary/stops"))
        .hasToString("[\"22.05\",\"23.11\",\"25.05\"]");
    assertThat(Outcome.of("matrix --from 25.11 --to 20.11").exit()).isEqualTo(2);
    assertThat(Outcome.of("matrix --from 25.11").exit()).isEqualTo(2);
  }

  @Test
  void everyRuleIsListedWholeAndIsInTheManual() throws IOException {
    for (JsonNode rule : Outcome.of("rules --json").json()) {
      assertThat(rule).hasSize(5).allMatch(text -> !text.asText().isBlank());
    }
    assertThat(Files.readString(Path.of(System.getProperty("project.root"), "docs/rules.md")))
        .as("run: bin/compat rules --page > docs/rules.md")
        .isEqualTo(Outcome.of("rules --page").out())
        .contains(Rules.all().stream().map(rule -> "`" + rule.id() + "`").toList());
    assertThat(Outcome.of("rules nothing").exit()).isEqualTo(2);
  }
}
