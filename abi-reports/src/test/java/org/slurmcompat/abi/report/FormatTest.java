package org.slurmcompat.abi.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.abi.diff.AbiRules;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.software.Libraries;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class FormatTest {
  private static final Rule REMOVED = AbiRules.BOOK.get("abi.function-removed");
  private static final Rule ADDED = AbiRules.BOOK.get("abi.added");

  /** Markup of each format, a terminal's escape, a line break and a right-to-left override. */
  private static final String NAME =
      "<script>\"&]]>{{title}}|[x](http://a)`\033[2J\n::error::\u202e\0é";

  private static final Report HOSTILE =
      new Report(
          NAME,
          new Verdict(
              List.of(
                  ADDED.note(NAME, NAME),
                  REMOVED.error(NAME, NAME).withChain(List.of(NAME)).withRemedy(NAME).atLine(7)),
              List.of(NAME)),
          Map.of("oldName", NAME),
          List.of(new Report.Waived(REMOVED.error(NAME, NAME), NAME)),
          Optional.of(
              Grid.of(
                      (client, controller) ->
                          controller.accepts(client) ? Grid.State.NATIVE : Grid.State.GATEWAY)
                  .marking(Release.V26_05, Release.V22_05)));

  @ParameterizedTest
  @EnumSource
  void noFormatCarriesAControlCodeOrBreaksALineAtAName(Format format) throws IOException {
    assertThat(write(format, HOSTILE)).doesNotContain("\033", "\u202e", "\0", "\n::error");
  }

  @Test
  void textLeadsWithTheVerdictAndTheWorst() throws IOException {
    Verdict verdict = Verdict.of(List.of(ADDED.note("g", "new"), REMOVED.error("f", "is gone")));

    assertThat(write(Format.TEXT, Report.of("a to b", verdict)))
        .startsWith("INCOMPATIBLE: a to b (1 error, 1 note)\n")
        .containsSubsequence("f: is gone", REMOVED.remedy(), REMOVED.consequence(), "g: new");
    assertThat(write(Format.TEXT, Report.of("a to a", Verdict.CLEAN)))
        .isEqualTo("COMPATIBLE: a to a (no findings)\n");
  }

  @Test
  void eachRemedyStandsUnderItsFindings() throws IOException {
    List<Finding> findings =
        List.of(
            REMOVED.error("f", "gone").withRemedy("Rebuild."),
            REMOVED.error("g", "gone").withRemedy("Wait."),
            REMOVED.error("h", "gone").withRemedy("Rebuild."));

    assertThat(write(Format.TEXT, Report.of("a to b", Verdict.of(findings))))
        .contains("  - f: gone\n  - h: gone\n  Remedy: Rebuild.\n  - g: gone\n  Remedy: Wait.\n");
  }

  @Test
  void theMostSeriousComesFirstWithItsFileLineAndKey() throws IOException {
    Finding script =
        Rules.get("script.option-removed")
            .error("job.sh", "--share was removed")
            .atLine(2)
            .withKey("--share");
    Finding conf =
        Rules.get("conf.key-removed")
            .error("slurm.conf", "was removed")
            .atLine(9)
            .withKey("CacheGroups");
    Report report = Report.of("site", Verdict.of(List.of(script, conf)));

    assertThat(write(Format.TEXT, report))
        .containsSubsequence(
            "slurm.conf:9: CacheGroups: was removed", "job.sh:2: --share was removed");
    assertThat(write(Format.MARKDOWN, report))
        .contains(conf.remedy() + " (slurm.conf:9: CacheGroups");
  }

  @Test
  void aSonameIsOneCauseWithItsUsersAndACountOfItsSymbols() throws IOException {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      findings.add(REMOVED.error("libslurm.so.38:f" + i, "is gone").causedBy("libslurm.so.38"));
    }
    findings.add(Libraries.needs("portal", "libslurm.so.38", Release.V24_11).orElseThrow());
    findings.add(
        AbiRules.BOOK
            .get("abi.soname")
            .error("libslurm.so.38", "is now libslurm.so.42; used by libmid.so")
            .causedBy("libslurm.so.38"));
    Report report = Report.of("a to b", Verdict.of(findings));
    StringWriter detail = new StringWriter();
    Format.TEXT.write(report, true, detail);
    JsonNode json = JsonReport.JSON.readTree(write(Format.JSON, report));

    assertThat(write(Format.TEXT, report))
        .startsWith("INCOMPATIBLE: a to b (1 error)")
        .contains(
            "libslurm.so.38: is now libslurm.so.42; 200 functions removed\n    breaks libmid.so, portal\n",
            "--detail")
        .doesNotContain("f199");
    assertThat(detail.toString())
        .contains("f199: is gone", "portal: needs")
        .doesNotContain("--detail");
    assertThat(write(Format.HTML, report)).contains("200 functions removed", "f199");
    assertThat(write(Format.SARIF, report)).contains("f199");
    assertThat(json.get("findings")).hasSize(202);
    assertThat(json.at("/summary/errors").asInt()).isEqualTo(202);
    assertThat(json.get("causes").findValuesAsText("count")).containsExactly("202");
  }

  @Test
  void jsonKeepsNamesExactly() throws IOException {
    JsonNode json = JsonReport.JSON.readTree(write(Format.JSON, HOSTILE));

    assertThat(
            Stream.of("/title", "/findings/0/subject", "/findings/0/chain/0", "/waived/0/reason"))
        .map(field -> json.at(field).asText())
        .containsOnly(NAME);
    assertThat(Stream.of("/verdict", "/summary/errors", "/findings/0/rule", "/findings/0/line"))
        .map(field -> json.at(field).asText())
        .containsExactly("incompatible", "1", REMOVED.id(), "7");
  }

  @Test
  void junitIsWellFormedAndItsCountsAgree() throws Exception {
    Document xml =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(write(Format.JUNIT, HOSTILE))));

    assertThat(xpath(xml, "concat(//@tests, //@failures, //@skipped)")).isEqualTo("311");
    assertThat(xpath(xml, "concat(count(//testcase), count(//failure), count(//skipped))"))
        .isEqualTo("311");
    assertThat(xpath(xml, "//failure/@message")).isEqualTo(Wording.visible(NAME));
  }

  @Test
  void sarifGivesEachResultARuleAndAPlainPlace() throws IOException {
    JsonNode run = JsonReport.JSON.readTree(write(Format.SARIF, HOSTILE)).at("/runs/0");

    assertThat(run.at("/tool/driver/rules").findValuesAsText("id"))
        .containsAll(run.get("results").findValuesAsText("ruleId"));
    assertThat(run.get("results").findValuesAsText("level"))
        .containsExactly("note", "error", "error");
    JsonNode place = run.at("/results/1/locations/0/physicalLocation");
    assertThat(URI.create(place.at("/artifactLocation/uri").asText()).getPath()).isEqualTo(NAME);
    assertThat(place.at("/region/startLine").asInt()).isEqualTo(7);
    assertThat(run.at("/results/1/message/text").asText())
        .contains("\\[x\\]")
        .doesNotContain("[x]");
    assertThat(run.at("/results/2/suppressions/0/justification").asText()).isEqualTo(NAME);
  }

  @Test
  void markdownLetsNoNameBecomeMarkup() throws IOException {
    String page = write(Format.MARKDOWN, HOSTILE);

    assertThat(page).startsWith("## Incompatible: ").doesNotContain("<", "[x]", "http://", "}|");
    assertThat(page.lines().filter(line -> line.startsWith("| &lt;")))
        .isNotEmpty()
        .allMatch(row -> row.split("(?<!\\\\)\\|", -1).length == 4);
  }

  @Test
  void htmlStandsAloneAndDrawsEveryPair() throws IOException {
    String page = write(Format.HTML, HOSTILE);

    assertThat(page).doesNotContain("<script", "src=", "href=", "url(").contains("&lt;script&gt;");
    assertThat(Pattern.compile("<td class=\"(native|gateway)").matcher(page).results())
        .hasSize(144);
    assertThat(page).containsOnlyOnce("gateway marked\" title=\"client 26.05, controller 22.05");
  }

  @Test
  void aFilesEndingChoosesItsFormat() {
    assertThat(Stream.of("r.XML", "r.sarif.json", "r.json", "r.log"))
        .map(name -> Format.of(Path.of(name)).orElse(Format.TEXT))
        .containsExactly(Format.JUNIT, Format.SARIF, Format.JSON, Format.TEXT);
  }

  private static String xpath(Document xml, String expression) throws Exception {
    return XPathFactory.newDefaultInstance().newXPath().evaluate(expression, xml);
  }

  private static String write(Format format, Report report) throws IOException {
    StringWriter out = new StringWriter();
    format.write(report, out);
    return out.toString();
  }
}
