package org.slurmcompat.it.sites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.codecs.coverage.ClientCommand;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.submission.Cases;

/** Goes through the whole list of programs and subcommands with real clients. */
class CommandsIT {
  private static final String LINES = "commands.txt";
  private static final String ACCOUNTING_LINES = "commands-with-accounting.txt";
  private static final String LACKED = "(needs|was removed in) Slurm [\\d.]+; this cluster runs";
  private static final String UNEXPLAINED =
      "(?i)zero bytes|does not translate|a fault in the gateway|unexpected message|invalid (keyword|entity)";

  /** Debian's packages name the one that MPI libraries also install mpiexec.slurm. */
  private static final String INSTALLED =
      """
      directory=$(dirname "$(readlink -f "$(command -v sinfo)")")
      if [ $directory = /usr/bin ]; then
        dpkg-query --listfiles slurm-client slurm-wlm-torque | sed -n 's|^/usr/bin/||; T; s/\\.slurm$//; p'
      else
        ls $directory
      fi
      """;

  private record Line(ClientCommand command, String pattern, String script) {}

  static List<Installation> installations() {
    return Installation.all();
  }

  @Test
  void everyListedCommandHasALine() throws IOException {
    assertThat(Stream.concat(lines(LINES).stream(), lines(ACCOUNTING_LINES).stream()))
        .extracting(Line::command)
        .containsExactlyInAnyOrderElementsOf(ClientCommand.ALL);
  }

  @ParameterizedTest
  @MethodSource("installations")
  void theListHasAllThatAClientOffers(Installation client) {
    Shell shell = new Pair(client, Installation.named("22.05")).foreign();
    String help = shell.output(ALICE, "scontrol help");
    String entities = help.substring(help.indexOf("<ENTITY> may be"), help.indexOf("<ID> may be"));
    List<String> names = ClientCommand.ALL.stream().map(ClientCommand::name).toList();

    assertThat(names.stream().map(name -> name.replaceFirst("^(scontrol \\S+).*", "$1")))
        .containsAll(found("(?m)^ {5}(\\w+)", help, "scontrol "));
    assertThat(names).containsAll(found("\"(\\w+)\"", entities, "scontrol show "));
    assertThat(
            ClientCommand.ALL.stream()
                .filter(command -> command.releases().contains(client.release()))
                .map(command -> command.name().replaceFirst(" .*", "")))
        .containsAll(found("(\\S+)", shell.output(ALICE, INSTALLED), ""));
  }

  @EachPair(byDefault = "24.11:22.05,22.05:20.11,20.11:24.11")
  void everyCommandWorksOrSaysWhyNot(Pair pair) throws IOException {
    try {
      check(pair, pair.cluster(), resource("commands.sh"), lines(LINES));
    } finally {
      pair.cluster().cancelAllJobs();
    }
  }

  @EachPair(byDefault = "24.11:22.05")
  void soDoesEveryCommandThatNeedsAccounting(Pair pair) throws IOException {
    check(pair, pair.cluster(Spec.ACCOUNTING), ":", lines(ACCOUNTING_LINES));
  }

  private static void check(Pair pair, Cluster cluster, String setup, List<Line> all) {
    Shell shell = cluster.foreign(pair.client());
    List<String> installed = shell.output(ALICE, INSTALLED).lines().toList();
    List<Line> lines =
        all.stream()
            .filter(line -> !line.script().equals("-"))
            .filter(line -> line.command().releases().contains(pair.client().release()))
            .filter(line -> installed.contains(line.command().name().replaceFirst(" .*", "")))
            .toList();
    List<String> scripts = new ArrayList<>(List.of(setup));
    lines.forEach(line -> scripts.add(line.script()));
    Map<String, String> printed = new Cases(scripts).run(shell, ROOT, "%s");

    assertThat(lines).isNotEmpty();
    assertThat(printed.get(setup)).isEmpty();
    assertSoftly(
        softly -> {
          for (Line line : lines) {
            boolean isLacked = line.command().isLackedBy(cluster.release());
            softly
                .assertThat(printed.get(line.script()))
                .as(line.command().name())
                .containsPattern(isLacked ? LACKED : line.pattern())
                .doesNotContainPattern(UNEXPLAINED);
          }
        });
  }

  private static List<String> found(String pattern, String text, String prefix) {
    List<String> names =
        Pattern.compile(pattern)
            .matcher(text)
            .results()
            .map(match -> prefix + match.group(1).toLowerCase(Locale.ROOT))
            .toList();
    assertThat(names).as(pattern).hasSizeGreaterThan(10);
    return names;
  }

  private static List<Line> lines(String resource) throws IOException {
    return resource(resource)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> line.split(" +\\| +", 3))
        .map(cells -> new Line(named(cells[0]), cells[1], cells[2]))
        .toList();
  }

  private static ClientCommand named(String name) {
    return ClientCommand.ALL.stream()
        .filter(command -> command.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is not in the list"));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = CommandsIT.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
