package org.slurmcompat.abi.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** The report for programs. docs/reports.md describes its fields. */
final class JsonReport {
  private static final int VERSION = 1;

  /** ASCII alone survives any locale, and cannot carry a terminal's control codes. */
  static final JsonMapper JSON =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private JsonReport() {}

  static void write(Report report, Writer out) throws IOException {
    ObjectNode root =
        JSON.createObjectNode()
            .put("format", "slurm-compat-report")
            .put("version", VERSION)
            .put("title", report.title())
            .put("verdict", Wording.verdict(report))
            .put("compatible", report.verdict().compatible());
    ObjectNode summary = root.putObject("summary");
    for (Severity severity : Severity.values()) {
      summary.put(Wording.lowerCase(severity) + "s", Wording.count(report, severity));
    }
    report.summary().forEach(summary::putPOJO);
    ArrayNode causes = root.putArray("causes");
    Cause.of(report).forEach(cause -> describe(cause, causes.addObject()));
    ArrayNode findings = root.putArray("findings");
    report.verdict().findings().stream()
        .sorted(Comparator.comparing(Finding::severity))
        .collect(groupingBy(it -> it.rule().id() + it.severity(), LinkedHashMap::new, toList()))
        .values()
        .forEach(ofRule -> ofRule.forEach(finding -> findings.add(node(finding))));
    ArrayNode waived = root.putArray("waived");
    report.waived().forEach(one -> waived.add(node(one.finding()).put("reason", one.reason())));
    root.putPOJO("unseen", report.verdict().unseen());
    report.grid().filter(Grid::isSubject).ifPresent(grid -> addPairs(grid, root.putArray("pairs")));
    print(root, out);
  }

  private static void describe(Cause cause, ObjectNode node) {
    node.put("cause", cause.lead().cause())
        .put("level", Wording.lowerCase(cause.severity()))
        .put("place", cause.place())
        .put("text", cause.message())
        .put("count", cause.findings().size())
        .putPOJO("breaks", cause.breaks());
  }

  private static void addPairs(Grid grid, ArrayNode pairs) {
    for (Grid.Cell cell : grid.cells()) {
      pairs
          .addObject()
          .put("client", cell.client().toString())
          .put("controller", cell.controller().toString())
          .put("state", Wording.lowerCase(cell.state()));
    }
  }

  static void print(JsonNode document, Writer out) throws IOException {
    out.write(JSON.writerWithDefaultPrettyPrinter().writeValueAsString(document) + "\n");
  }

  private static ObjectNode node(Finding finding) {
    ObjectNode node =
        JSON.createObjectNode()
            .put("rule", finding.rule().id())
            .put("severity", Wording.lowerCase(finding.severity()))
            .put("subject", finding.subject());
    finding.line().ifPresent(line -> node.put("line", line));
    if (!finding.key().isEmpty()) {
      node.put("key", finding.key());
    }
    if (!finding.cause().isEmpty()) {
      node.put("cause", finding.cause());
    }
    return node.put("message", finding.message())
        .putPOJO("chain", finding.chain())
        .put("consequence", finding.rule().consequence())
        .put("remedy", finding.remedy())
        .put("source", finding.rule().source());
  }
}
