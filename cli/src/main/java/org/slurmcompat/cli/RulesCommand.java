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
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "ID",
      description = "An id or its start, such as conf. Default: all.")
  private String start = "";

  @Option(names = "--json", description = "Print a JSON array.")
  private boolean json;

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
    out.println(
        json
            ? new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(rules)
            : rules.stream().map(RulesCommand::text).collect(Collectors.joining("\n\n")));
    out.flush();
    return 0;
  }

  private static String text(Rule rule) {
    return "%s: %s\n  Effect: %s\n  Remedy: %s\n  Source: %s"
        .formatted(rule.id(), rule.title(), rule.consequence(), rule.remedy(), rule.source());
  }
}
