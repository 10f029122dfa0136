package org.slurmcompat.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.abi.diff.AbiRules;
import org.slurmcompat.abi.gate.GateRules;
import org.slurmcompat.abi.scan.LoadRules;
import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.Rules;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "rules", description = "Lists the rules with their source, effect and remedy.")
final class RulesCommand implements Callable<Integer> {
  private static final String PAGE_HEAD =
      """
      # Rules

      Each finding in a [report](reports.md) names the rule that produced it, and this page lists them all. An id never changes, so
      waivers and CI filters can rely on it. `compat rules ID` prints a rule's effect, remedy and source.

      The page is generated from the `*.rules` files by `bin/compat rules --page > docs/rules.md`; a test fails if it is stale.

      """;

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "ID",
      description = "An id or its start, such as conf. Default: all.")
  private String start = "";

  @Option(names = "--json", description = "Print a JSON array.")
  private boolean json;

  @Option(names = "--page", description = "Print the page docs/rules.md.")
  private boolean page;

  @Override
  public Integer call() throws IOException {
    List<Rule> rules =
        Stream.of(Rules.all(), AbiRules.BOOK.all(), LoadRules.BOOK.all(), GateRules.BOOK.all())
            .flatMap(List::stream)
            .filter(rule -> rule.id().startsWith(start))
            .toList();
    if (rules.isEmpty()) {
      throw new IllegalArgumentException("no rule's id starts with '%s'".formatted(start));
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(rules));
    } else if (page) {
      out.print(PAGE_HEAD);
      rules.forEach(rule -> out.printf("- `%s`: %s.%n", rule.id(), rule.title()));
    } else {
      out.println(rules.stream().map(RulesCommand::text).collect(Collectors.joining("\n\n")));
    }
    out.flush();
    return 0;
  }

  private static String text(Rule rule) {
    return "%s: %s\n  Effect: %s\n  Remedy: %s\n  Source: %s"
        .formatted(rule.id(), rule.title(), rule.consequence(), rule.remedy(), rule.source());
  }
}
