package org.slurmcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.matrix.plan.Plan;
import org.slurmcompat.matrix.plan.PlanFormat;

class PlanCommandTest {
  private static final Path PROJECT = Path.of(System.getProperty("project.root"));
  private static final Path AGED = PROJECT.resolve("fixtures/conf/aged-20.11");

  @TempDir Path directory;

  @Test
  void theFilesOfEachStopPassThatReleasesCheck() {
    Outcome plan = Outcome.of("plan --from 20.11 --to 26.05 --write", directory, AGED);

    assertThat(plan.exit()).as(plan.err()).isZero();
    assertThat(plan.out())
        .startsWith("Upgrade of Slurm: 20.11 -> 22.05 -> 23.11 -> 25.05 -> 26.05");
    for (String stop : List.of("22.05", "23.11", "25.05", "26.05")) {
      assertThat(Outcome.of("check --target " + stop, AGED).exit()).isOne();
      assertThat(Outcome.of("check --target " + stop, directory.resolve(stop)).exit()).isZero();
    }
  }

  @Test
  void aScriptAndAClientAreListedAtTheStopThatBreaksThem() throws IOException {
    Files.writeString(directory.resolve("job.sh"), "#!/bin/sh\n#SBATCH --get-user-env=L\n");

    Plan plan =
        read(
            Outcome.of("plan --from 22.05 --to 26.05 --client 22.05.8 --format json", directory)
                .out());

    assertThat(plan.stops())
        .map(it -> "%s %d %d".formatted(it.release(), it.scripts().size(), it.clients().size()))
        .containsExactly("23.11 0 0", "25.05 1 1", "26.05 0 0");
    assertThat(plan.stops().get(1).scripts().get(0).line()).isEqualTo(2);
    assertThat(plan.stops().get(1).steps())
        .map(Plan.Step::action)
        .startsWith("fix-scripts", "start-gateway");
  }

  @Test
  void anOpenDecisionExitsWith1AndTheSitesWordsStayText() throws IOException {
    Path conf =
        Files.writeString(
            directory.resolve("slurm.conf"),
            "ClusterName=c\nSlurmctldHost=h\n# ```\nSchedulerType=<b>\u001b[2J\n");
    Path markdown = directory.resolve("plan.md");

    Outcome plan = Outcome.of("plan --from 23.11 --to 24.11 -o", markdown, conf);

    assertThat(plan.exit()).isOne();
    assertThat(plan.out()).contains("1 decision", conf + ":4").doesNotContain("\u001b");
    assertThat(markdown)
        .content()
        .contains("SchedulerType=\\<b\\>", "``````diff", "**Cannot be undone:**")
        .doesNotContain("\u001b");
  }

  @Test
  void aRootsFilesAreNamedAsTheSiteNamesThem() throws IOException {
    Path etc = Files.createDirectories(directory.resolve("etc/slurm"));
    Files.writeString(
        etc.resolve("slurm.conf"), "ClusterName=c\nSlurmctldHost=h\nInclude /etc/more.conf\n");
    Files.writeString(directory.resolve("etc/more.conf"), "CacheGroups=0\n");
    Path out = directory.resolve("out");

    Outcome plan = Outcome.of("plan --from 20.11 --to 22.05 --write", out, "--root", directory);

    assertThat(plan.out())
        .as(plan.err())
        .contains(
            "- /etc/more.conf:1: CacheGroups",
            "cp %s/22.05/elsewhere/etc/more.conf /etc/more.conf".formatted(out));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --from 24.11 --to 22.05                              | cannot go back
          --from 24.11.1 --to 24.11.5                          | runs 24.11 already
          --from 18.08 --to 22.05                              | 18.08
          --from 22.05 --to 24.11 --slurmdbd 20.11             | does not work as it is
          --from 22.05 --to 24.11 --slurm-conf /no/slurm.conf  | /no/slurm.conf
          --from 22.05 --to 24.11 /no/software                 | /no/software
          """)
  void whatCannotBePlannedExitsWith2(String words, String reason) {
    Outcome plan = Outcome.of("plan " + words);

    assertThat(plan.exit()).isEqualTo(2);
    assertThat(plan.err()).contains(reason).hasLineCount(1);
  }

  @Test
  void jsonKeepsEveryFieldOfVersion1() throws IOException {
    String stored = Files.readString(PROJECT.resolve("fixtures/plans/version-1.json"));
    ObjectMapper json = new ObjectMapper();

    JsonNode again = json.readTree(PlanFormat.JSON.print(read(stored), text -> text));

    assertThat(again).isEqualTo(json.readTree(stored));
    assertThat(Outcome.of("plan --from 23.11 --to 24.11 --format json").json().get("version"))
        .isEqualTo(again.get("version"));
  }

  private static Plan read(String json) throws IOException {
    return new ObjectMapper().readValue(json, Plan.class);
  }
}
