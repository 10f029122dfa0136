package org.slurmcompat.it.check;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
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
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ConfCheck;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.conf.Vocabulary;
import org.slurmcompat.matrix.script.ScriptCheck;

/**
 * Holds the tables of keys, flags and options against every client that the lab has. It starts some
 * 300 commands for each, so it runs only when it is named.
 */
class TablesAudit {
  /** The port is closed, so no command changes anything. */
  private static final String BASE =
      "ClusterName=lab\nSlurmctldHost=ctl\nSlurmctldPort=6900\nMessageTimeout=1\n";

  /** Lines for the rows that refuse the value 1, or need company. */
  private static final Map<String, String> SAMPLES =
      Map.ofEntries(
          entry("HashPlugin", "HashPlugin=hash/k12"),
          entry("TLSType", "TLSType=tls/none"),
          entry("CertgenType", "CertgenType=certgen/script"),
          entry("AccountingStoreFlags", "AccountingStoreFlags=job_comment"),
          entry("BcastExclude", "BcastExclude=/lib"),
          entry("DefaultStorageType", "DefaultStorageType=none"),
          entry("JobContainerType", "JobContainerType=job_container/tmpfs\nPrologFlags=Contain"),
          entry("NamespaceType", "NamespaceType=namespace/tmpfs\nPrologFlags=Contain"),
          entry("MaxDBDMsgs", "MaxDBDMsgs=20000"),
          entry("MaxNodeCount", "MaxNodeCount=9\nSelectType=select/cons_tres"),
          entry("PartitionName.Exclusive", "PartitionName=a Exclusive=USER"),
          entry("PowerAction", "PowerAction=a Program=/bin/true Location=slurmd"),
          entry("PreemptMode=checkpoint", "PreemptMode=checkpoint\nPreemptType=preempt/qos"),
          entry("PreemptMode=within", "PreemptMode=cancel,within\nPreemptType=preempt/qos"),
          entry("PreemptMode=priority", "PreemptMode=cancel,priority\nPreemptType=preempt/qos"));

  @TempDir Path directory;

  static List<Installation> clients() {
    return Installation.all();
  }

  @ParameterizedTest
  @MethodSource("clients")
  void aCommandStartsExactlyIfTheCheckPassesItsConfiguration(Installation client)
      throws IOException {
    List<String> lines = new ArrayList<>();
    changing(Vocabulary.class, "keys.table").forEach(row -> lines.add(keyLine(row.name())));
    changing(Vocabulary.class, "values.table")
        .forEach(
            row ->
                lines.add(
                    SAMPLES.getOrDefault(row.name(), row.name()) + "\nTaskPlugin=task/cgroup"));
    assertThat(
            disagreements(
                client,
                startsUnder(lines, client, "scontrol show hostnames a"),
                result -> result.startsWith("0 ")))
        .isEmpty();
  }

  /** A command that has loaded its plugins goes on to look for the controller. */
  @ParameterizedTest
  @MethodSource("clients")
  void aMissingPluginStopsACommandExactlyIfTheCheckSaysSo(Installation client) throws IOException {
    List<String> lines =
        List.of(
            "SelectType=select/cons_res",
            "AccountingStorageType=accounting_storage/filetxt",
            "SchedulerType=sched/hold",
            "TopologyPlugin=topology/3d_torus",
            "SwitchType=switch/generic",
            "SelectType=select/linear\nTopologyPlugin=topology/tree");
    assertThat(
            disagreements(
                client,
                startsUnder(lines, client, "sinfo"),
                result -> result.contains("Unable to contact")))
        .isEmpty();
  }

  /** For each line, a script that runs the command under it, and the check's verdict. */
  private Map<String, Boolean> startsUnder(List<String> lines, Installation client, String command)
      throws IOException {
    Map<String, Boolean> expected = new LinkedHashMap<>();
    for (String line : lines) {
      Path file = Files.writeString(directory.resolve("slurm.conf"), BASE + line + "\n");
      expected.put(
          "echo %s >>slurm.conf; %s".formatted(Shell.quote(line), command),
          ConfCheck.forCommands(SlurmConf.read(file), client.release()).compatible());
    }
    return expected;
  }

  @ParameterizedTest
  @MethodSource("clients")
  void aCommandTakesAnOptionExactlyIfTheCheckPassesIt(Installation client) {
    Map<String, Boolean> expected = new LinkedHashMap<>();
    for (Row row : changing(ScriptCheck.class, "options.table")) {
      String[] parts = row.name().split(" ", -1);
      for (String command : parts[0].split(",", -1)) {
        // An old sreport demands accounting before it reads its options.
        if (parts[1].startsWith("--") && !command.equals("sreport")) {
          String line = "%s %s --version".formatted(command, parts[1].replace("=", "=1"));
          expected.put(
              line, ScriptCheck.check("line", line, client.release()).orElseThrow().compatible());
        }
      }
    }
    Pattern refusal = Pattern.compile("unrecognized option|is ambiguous|doesn't allow an argument");
    assertThat(disagreements(client, expected, refusal.asPredicate().negate())).isEmpty();
  }

  /** Slurm names every key that it does not know, so one file tests them all. */
  @ParameterizedTest
  @MethodSource("clients")
  void noOtherKeyIsUnknown(Installation client) {
    String lines =
        NameTable.load(Vocabulary.class, "keys.table", name -> name).rows().stream()
            .filter(row -> row.works().size() == Release.values().length)
            .map(row -> keyLine(row.name()))
            .collect(Collectors.joining("\n", "", "\nLastKey=1"));
    String script =
        "echo %s >>slurm.conf; scontrol show hostnames a 2>&1 | grep -o 'unrecognized key.*'"
            .formatted(Shell.quote(lines));
    assertThat(
            disagreements(client, Map.of(script, true), "0 unrecognized key: LastKey"::equals)
                .replace(Shell.quote(lines), "..."))
        .isEmpty();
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

  /** The rows on which releases differ. */
  private static List<Row> changing(Class<?> owner, String table) {
    return NameTable.load(owner, table, name -> name).rows().stream()
        .filter(row -> row.works().size() < Release.values().length)
        // Only a build with --enable-front-end takes it.
        .filter(row -> !row.name().equals("FrontendName"))
        .toList();
  }
}
