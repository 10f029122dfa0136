package org.slurmcompat.it.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.conf.ConfCheck;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.conf.Vocabulary;
import org.slurmcompat.matrix.script.ScriptCheck;

/**
 * Holds every row of the tables of keys, flags, plugins and options against every client that the
 * lab has. It starts some 1,500 commands for each, so it runs only when it is named.
 */
class TablesAudit {
  /** The port is closed, so no command changes anything. */
  private static final String BASE =
      "ClusterName=lab\nSlurmctldHost=ctl\nSlurmctldPort=6900\nMessageTimeout=1\n";

  /** Lines for the keys that refuse the value 1, or need company. */
  private static final Map<String, String> SAMPLES =
      Map.ofEntries(Map.entry("SelectType", "SelectType=select/linear"));

  @TempDir Path directory;

  static List<Installation> clients() {
    return Installation.all();
  }

  @ParameterizedTest
  @MethodSource("clients")
  void aCommandStartsExactlyIfTheCheckPassesItsConfiguration(Installation client)
      throws IOException {
    List<String> lines = new ArrayList<>();
    rows(Vocabulary.class, "keys.table").forEach(row -> lines.add(keyLine(row.name())));
    rows(Vocabulary.class, "values.table").forEach(row -> lines.add(row.name()));
    Map<String, Boolean> expected = new LinkedHashMap<>();
    for (String line : lines) {
      Path file = Files.writeString(directory.resolve("slurm.conf"), BASE + line + "\n");
      expected.put(
          "echo %s >>slurm.conf; scontrol show hostnames a".formatted(Shell.quote(line)),
          ConfCheck.forCommands(SlurmConf.read(file), client.release()).compatible());
    }
    assertThat(disagreements(client, expected, result -> result.startsWith("0 "))).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("clients")
  void aCommandTakesAnOptionExactlyIfTheCheckPassesIt(Installation client) {
    Map<String, Boolean> expected = new LinkedHashMap<>();
    for (Row row : rows(ScriptCheck.class, "options.table")) {
      String[] parts = row.name().split(" ", -1);
      for (String command : parts[0].split(",", -1)) {
        if (parts[1].startsWith("--")) {
          String line = "%s %s --version".formatted(command, parts[1].replace("=", "=1"));
          expected.put(
              line, ScriptCheck.check("line", line, client.release()).orElseThrow().compatible());
        }
      }
    }
    Pattern refusal = Pattern.compile("unrecognized option|is ambiguous|doesn't allow an argument");
    assertThat(disagreements(client, expected, refusal.asPredicate().negate())).isEmpty();
  }

  private static String keyLine(String name) {
    return SAMPLES.getOrDefault(name, name.replace(".", "=a ") + "=1");
  }

  /** Runs each script under a fresh configuration; a result is its exit code and its output. */
  private static String disagreements(
      Installation client, Map<String, Boolean> expected, Predicate<String> accepted) {
    String script =
        expected.keySet().stream()
            .map(
                "echo \"$base\" >slurm.conf; out=$({ %s; } 2>&1); echo $? ${out:0:400}\n"
                    ::formatted)
            .collect(Collectors.joining());
    Iterator<String> results =
        Lab.shared(Installation.named("22.05"), Spec.DEFAULT)
            .direct(client)
            .within(Duration.ofMinutes(20))
            .run(
                ALICE,
                "set -f; cd $(mktemp -d); export SLURM_CONF=$PWD/slurm.conf; base=%s\n%s"
                    .formatted(Shell.quote(BASE), script))
            .out()
            .lines()
            .iterator();
    StringBuilder wrong = new StringBuilder();
    expected.forEach(
        (line, passes) -> {
          String result = results.next();
          if (accepted.test(result) != passes) {
            wrong.append("%n%s: %s => %s".formatted(client, line, result));
          }
        });
    return wrong.toString();
  }

  private static Collection<Row> rows(Class<?> owner, String table) {
    return NameTable.load(owner, table, name -> name).rows();
  }
}
