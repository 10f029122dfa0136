package org.slurmcompat.abi.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.util.stream.Stream;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rule;

/** SARIF 2.1.0, for code scanning. */
final class SarifReport {
  private SarifReport() {}

  static void write(Report report, Writer out) throws IOException {
    ObjectNode root =
        JsonReport.JSON
            .createObjectNode()
            .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
            .put("version", "2.1.0");
    ObjectNode run = root.putArray("runs").addObject();
    ArrayNode rules =
        run.putObject("tool").putObject("driver").put("name", "compat").putArray("rules");
    Stream.concat(
            report.verdict().findings().stream(),
            report.waived().stream().map(Report.Waived::finding))
        .map(Finding::rule)
        .distinct()
        .forEach(rule -> describe(rule, rules.addObject()));
    ArrayNode gaps =
        run.putArray("invocations")
            .addObject()
            .put("executionSuccessful", true)
            .put("exitCode", report.verdict().exitCode())
            .putArray("toolExecutionNotifications");
    for (String gap : report.verdict().unseen()) {
      gaps.addObject().put("level", "warning").putObject("message").put("text", plain(gap));
    }
    ArrayNode results = run.putArray("results");
    report.verdict().findings().forEach(finding -> describe(finding, results.addObject()));
    for (Report.Waived waived : report.waived()) {
      describe(waived.finding(), results.addObject())
          .putArray("suppressions")
          .addObject()
          .put("kind", "external")
          .put("justification", waived.reason());
    }
    JsonReport.print(root, out);
  }

  private static void describe(Rule rule, ObjectNode node) {
    node.put("id", rule.id());
    node.putObject("shortDescription").put("text", rule.title());
    node.putObject("fullDescription").put("text", rule.consequence());
    node.putObject("help").put("text", rule.remedy() + " Source: " + rule.source());
  }

  private static ObjectNode describe(Finding finding, ObjectNode node) {
    node.put("ruleId", finding.rule().id()).put("level", Wording.lowerCase(finding.severity()));
    String via = finding.chain().isEmpty() ? "" : " (via " + Wording.chain(finding) + ")";
    node.putObject("message")
        .put(
            "text",
            plain(
                finding.subject()
                    + ": "
                    + Wording.message(finding)
                    + via
                    + ". "
                    + finding.remedy()));
    if (!finding.cause().isEmpty()) {
      node.putObject("properties").put("cause", finding.cause());
    }
    // Code scanning drops a result without a file, so a symbol or component stands in for one.
    ObjectNode location = node.putArray("locations").addObject().putObject("physicalLocation");
    String uri =
        URLEncoder.encode(finding.subject(), UTF_8).replace("+", "%20").replace("%2F", "/");
    location.putObject("artifactLocation").put("uri", uri.startsWith("/") ? "file://" + uri : uri);
    finding.line().ifPresent(line -> location.putObject("region").put("startLine", line));
    return node;
  }

  /** In a SARIF message, brackets make a link and braces a placeholder. */
  private static String plain(String text) {
    return Wording.visible(text).replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0");
  }
}
