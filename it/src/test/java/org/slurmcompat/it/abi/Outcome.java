package org.slurmcompat.it.abi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.slurmcompat.it.lab.Result;

/** A JSON report whose verdict agrees with the command's exit code. */
record Outcome(JsonNode json) {
  static Outcome of(Result result) throws IOException {
    assertThat(result.exit()).as(result.err()).isIn(0, 1);
    Outcome outcome = new Outcome(new ObjectMapper().readTree(result.out()));
    assertThat(result.exit()).isEqualTo(outcome.errors().isEmpty() ? 0 : 1);
    return outcome;
  }

  /** Each as its rule, a space and its subject. */
  List<String> errors() {
    return findings("error");
  }

  List<String> warnings() {
    return findings("warning");
  }

  List<String> findings(String severity) {
    return json.get("findings")
        .valueStream()
        .filter(finding -> finding.get("severity").asText().equals(severity))
        .map(Outcome::name)
        .toList();
  }

  /** A field of the finding with this rule and subject; a chain is joined by " > ". */
  String field(String finding, String field) {
    JsonNode value =
        json.get("findings")
            .valueStream()
            .filter(each -> name(each).equals(finding))
            .findFirst()
            .orElseThrow(() -> new AssertionError("no " + finding + " in " + json))
            .get(field);
    return value.isArray() ? String.join(" > ", texts(value)) : value.asText();
  }

  List<String> unseen() {
    return texts(json.get("unseen"));
  }

  /** Functions removed and added, then variables removed and added. */
  List<Integer> counts() {
    return Stream.of("functions/removed", "functions/added", "variables/removed", "variables/added")
        .map(name -> json.requiredAt("/summary/" + name).intValue())
        .toList();
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  private static String name(JsonNode finding) {
    return finding.get("rule").asText() + " " + finding.get("subject").asText();
  }
}
