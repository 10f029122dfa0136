package org.slurmcompat.it.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EquivalentsTest {
  private static final String TYPED = "srun -N1-3 --mem=5 probe task";

  private static Outcome ran(int nodes, String mask) {
    return read(
        "0",
        "==> seen/jobs <==\nJobId=1000001 NumNodes=%s\n==> seen/task task-0 n1 7 <==\nmask=%s"
            .formatted(nodes, mask));
  }

  private static Outcome failed(String message) {
    return read("1", "==> seen/stderr <==\nsrun: " + message);
  }

  private static Outcome read(String exit, String more) {
    return OutcomeReader.read(
        "==> seen/exit <==\n%s\n%s\n".formatted(exit, more), Line.of("test", TYPED));
  }

  private static Optional<String> explain(
      Function<String, Outcome> client, Function<String, Outcome> cluster, Outcome gateway) {
    Judge.Trial trial = new Judge.Trial(client.apply(TYPED), cluster.apply(TYPED), gateway);
    assertThat(new Judge().differences(trial)).isNotEmpty();
    return Equivalents.explain(
        Line.of("test", TYPED),
        new Judge().differences(trial),
        line -> client.apply(line.text()),
        line -> cluster.apply(line.text()));
  }

  @Test
  void theClientsCountOfNodesAndTheClustersBindingMakeAThirdResult() {
    assertThat(
            explain(
                line -> ran(1, "a"),
                line -> line.contains(" -N1 ") ? ran(1, "c") : ran(3, "b"),
                ran(1, "c")))
        .contains("as the cluster alone runs: srun -N1-3 --mem=5 -N1 probe task");
  }

  @Test
  void theClustersCountOfNodesAndTheClientsBindingDoToo() {
    assertThat(
            explain(
                line -> line.contains(" -N3 ") ? ran(3, "c") : ran(1, "a"),
                line -> ran(3, "b"),
                ran(3, "c")))
        .contains("as the client alone runs: srun -N1-3 --mem=5 -N3 probe task");
  }

  @Test
  void aLineThatGetsOtherMemoryIsNotEquivalent() {
    Function<String, Outcome> client =
        line ->
            read(
                "0",
                "==> seen/jobs <==\nJobId=1000001 NumNodes=1 TRES=mem=%s\n==> seen/task task-0 n1 7 <==\nmask=a"
                    .formatted(line.contains("--mem") ? 5 : 9));
    assertThat(
            explain(
                client, line -> line.contains("--mem") ? ran(3, "b") : ran(1, "c"), ran(1, "c")))
        .isEmpty();
  }

  @Test
  void twoOptionsMayBeNeeded() {
    assertThat(
            explain(
                line -> ran(1, "a"),
                line ->
                    line.contains(" -N1 ")
                        ? ran(1, line.contains("--exact") ? "c" : "d")
                        : ran(3, "b"),
                ran(1, "c")))
        .contains("as the cluster alone runs: srun -N1-3 --mem=5 -N1 --exact probe task");
  }

  @Test
  void nothingExplainsALineThatBothReleasesRunAlike() {
    Function<String, Outcome> cluster = line -> ran(1, line.contains(" -N1 ") ? "c" : "a");
    assertThat(explain(line -> ran(1, "a"), cluster, ran(1, "c"))).isEmpty();
  }

  @Test
  void norAFailureWhereBothSucceed() {
    Function<String, Outcome> cluster =
        line -> line.contains(" -N1 ") ? failed("error: no") : ran(3, "b");
    assertThat(explain(line -> ran(1, "a"), cluster, failed("error: no"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "==> seen/jobs <==\nJobId=1000001 NumNodes=1 ExitCode=1:0",
        "==> seen/jobs <==\nJobId=1000001 NumNodes=1 ExitCode=0:0\n==> seen/stderr <==\nsrun: error: no"
      })
  void norAFailureThatTheCommandsExitCodeHides(String shown) {
    Outcome failed = read("0", shown);
    Function<Integer, Outcome> completed =
        nodes -> read("0", "==> seen/jobs <==\nJobId=1000001 ExitCode=0:0 NumNodes=" + nodes);
    Function<String, Outcome> cluster =
        line -> line.contains(" -N1 ") ? failed : completed.apply(3);
    assertThat(explain(line -> completed.apply(1), cluster, failed)).isEmpty();
  }

  @Test
  void norAWaitWhereBothEnd() {
    Function<Integer, String> shown =
        nodes ->
            "==> seen/jobs <==\nJobId=1000001 NumNodes=%s\n==> seen/stderr <==\nsrun: error: no"
                .formatted(nodes);
    Outcome waiting = read("waits", shown.apply(1));
    Function<String, Outcome> cluster =
        line -> line.contains(" -N1 ") ? waiting : read("0", shown.apply(3));
    assertThat(explain(line -> read("0", shown.apply(1)), cluster, waiting)).isEmpty();
  }

  @Test
  void aLostOptionThatMattersToBothIsNotExplained() {
    assertThat(
            explain(
                line -> ran(1, line.contains("--mem") ? "a" : "d"),
                line -> ran(3, line.contains("--mem") ? "b" : "c"),
                ran(3, "c")))
        .isEmpty();
  }

  @Test
  void aRejectionMakesNoLineEquivalent() {
    Function<String, Outcome> runs = line -> ran(1, line.contains("--mem") ? "a" : "c");
    assertThat(explain(line -> failed("error: no"), runs, ran(1, "c"))).isEmpty();
    assertThat(explain(runs, line -> failed("unrecognized option"), ran(1, "c"))).isEmpty();
    assertThat(
            explain(
                line -> line.contains("--mem") ? failed("error: memory") : ran(1, "c"),
                line -> failed("unrecognized option"),
                ran(1, "c")))
        .isEmpty();
  }

  @Test
  void anOptionThatTheClusterLacksIsRespelt() {
    Line typed = Line.of("test", "srun --tres-per-task=gres/gpu=1 probe task");
    Function<Line, Outcome> client = line -> ran(1, "a");
    Function<Line, Outcome> cluster =
        line -> line.text().contains("--gpus-per-task=1") ? ran(1, "c") : ran(2, "b");
    Judge.Trial trial = new Judge.Trial(client.apply(typed), cluster.apply(typed), ran(1, "c"));

    assertThat(Equivalents.explain(typed, new Judge().differences(trial), client, cluster))
        .contains("as the cluster alone runs: srun --gpus-per-task=1 probe task");
  }

  @Test
  void theClientIsNotTakenToHaveIgnoredAnOption() {
    assertThat(
            explain(
                line -> line.contains("--mem=5") ? ran(1, "a") : ran(3, "c"),
                line -> ran(3, "b"),
                ran(3, "c")))
        .isEmpty();
  }
}
