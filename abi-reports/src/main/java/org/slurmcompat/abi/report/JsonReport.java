package org.slurmcompat.abi.report;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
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
    ArrayNode findings = root.putArray("findings");
    Group.of(report).forEach(group -> group.findings().forEach(f -> findings.add(node(f))));
    ArrayNode waived = root.putArray("waived");
    report.waived().forEach(one -> waived.add(node(one.finding()).put("reason", one.reason())));
    root.putPOJO("unseen", report.verdict().unseen());
    report.grid().filter(Grid::isSubject).ifPresent(grid -> addPairs(grid, root.putArray("pairs")));
    print(root, out);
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
    return node.put("message", finding.message())
        .putPOJO("chain", finding.chain())
        .put("consequence", finding.rule().consequence())
        .put("remedy", finding.remedy())
        .put("source", finding.rule().source());
  }
}
