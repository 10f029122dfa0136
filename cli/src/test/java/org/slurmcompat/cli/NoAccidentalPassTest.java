package org.slurmcompat.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.matrix.conf.ConfFile;

/** Exit 0 means that all that was named was read and judged, wherever it lies. */
class NoAccidentalPassTest {
  private static final String SITE = "ClusterName=a\nSlurmctldHost=ctl\n";
  private static final String JOB = "#!/bin/sh\n#SBATCH --time=5\nsrun hostname\n";

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void aFileHasOneVerdictAloneInADirectoryInARootAndBehindALink(ConfFile kind) throws IOException {
    write("root/etc/os-release", "");
    write("root/etc/slurm/job.sh", JOB);
    String name = "root/etc/slurm/" + kind;
    String bad = kind == ConfFile.PLUGSTACK ? "required /no/such.so\n" : "NoSuchKey=1\n";
    Path file = write(name, bad);
    List<String> alone = faults(check(name));

    assertThat(alone).isNotEmpty().allMatch(error -> error.contains(" " + kind + ":"));
    for (String content : List.of("", "root/etc/slurm/current", "root/srv/current")) {
      if (!content.isEmpty()) {
        write(content, bad);
        Files.delete(file);
        Files.createSymbolicLink(file, Path.of(content.substring("root".length())));
      }
      for (String path : List.of(name, "root/etc/slurm", "root")) {
        assertThat(faults(check(path))).as(path + " -> " + content).isEqualTo(alone);
      }
      assertThat(
              faults(
                  Outcome.of(
                      "check --format json --target 26.05 --root",
                      directory.resolve("root"),
                      "/etc")))
          .isEqualTo(alone);
    }
  }

  @Test
  void aLinkToSlurmConfBesideAJobScriptIsJudged() throws IOException {
    write("site/job.sh", JOB);
    Path file = write("site/v2", SITE + "CacheGroups=0\n");
    Files.createSymbolicLink(directory.resolve("site/slurm.conf"), file.getFileName());

    assertThat(errors(check("site"))).containsExactly("conf.key-removed slurm.conf:3 CacheGroups");
    assertThat(errors(check("site/v2"))).containsExactly("conf.key-removed v2:3 CacheGroups");
  }

  @Test
  void anEmptyOrDanglingSlurmConfIsAnError() throws IOException {
    write("empty/job.sh", JOB);
    write("empty/slurm.conf", "");
    write("dangling/job.sh", JOB);
    Files.createSymbolicLink(directory.resolve("dangling/slurm.conf"), Path.of("gone"));
    write("looping/job.sh", JOB);
    Files.createSymbolicLink(directory.resolve("looping/slurm.conf"), Path.of("slurm.conf"));

    for (String name : List.of("empty", "dangling", "looping")) {
      assertThat(errors(check(name))).isNotEmpty().isEqualTo(errors(check(name + "/slurm.conf")));
    }
  }

  @Test
  void anIncludedFileIsJudgedAsPartOfItsOwner() throws IOException {
    write("etc/slurm.conf", SITE + "Include parts/more\n");
    write("etc/parts/more", "\nCacheGroups=0\n");
    List<String> expected = List.of("conf.key-removed more:2 CacheGroups");

    assertThat(errors(check("etc"))).isEqualTo(expected);
    assertThat(errors(check("etc/parts/more"))).isEqualTo(expected);
    assertThat(errors(check("etc/parts/more", "etc/slurm.conf"))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "empty",
        "prose",
        "prose/README.md",
        "prose/other.conf",
        "broken",
        "big.sh",
        "wide.sbatch",
        "odd"
      })
  void whatWasNotJudgedKeepsTheRestFromPassing(String path) throws IOException {
    write("job.sh", JOB);
    Files.createDirectory(directory.resolve("empty"));
    write("prose/README.md", "Words.\n");
    write("prose/other.conf", "Colour=red\n");
    write("broken/job.sh", JOB);
    Files.createSymbolicLink(directory.resolve("broken/other.sbatch"), Path.of("gone"));
    write("big.sh", JOB + "true\n".repeat(path.equals("big.sh") ? 900_000 : 1));
    Files.writeString(directory.resolve("wide.sbatch"), "\uFEFF" + JOB, StandardCharsets.UTF_16LE);
    write("odd/slurm.conf/job.sh", JOB);

    Outcome outcome = check("job.sh", path);

    assertThat(outcome.exit()).as(outcome.out()).isEqualTo(2);
    assertThat(outcome.err()).contains(path).hasLineCount(1);
  }

  @Test
  void theReportSaysWhatWasCheckedAndWhatWasSkipped() throws IOException {
    write("site/slurm.conf", SITE);
    write("site/slurm.conf.bak", SITE + "CacheGroups=0\n");
    write("site/tmpfiles.d/slurm.conf", "d /run/slurm 0755 slurm slurm\n");
    write("site/job.sh", JOB);
    write("site/hello.py", "print('hello')\n");
    write("site/notes.txt", "sbatch --share\n");
    Files.createSymbolicLink(directory.resolve("site/old"), Path.of("gone"));

    Outcome outcome = check("site");

    assertThat(outcome.exit()).as(outcome.out()).isZero();
    assertThat(census(outcome, "checkedFiles"))
        .containsExactly(
            "configuration: slurm.conf",
            "scripts and tools that use Slurm: job.sh",
            "scripts and tools that do not: hello.py");
    assertThat(census(outcome, "skippedFiles"))
        .containsExactly(
            "links to nothing, devices and pipes: old",
            "copies of slurm.conf that Slurm does not read: slurm.conf.bak",
            "configuration of other programs: slurm.conf",
            "data and prose: notes.txt");
    assertThat(outcome.json().get("unseen").toString()).contains("whether its plugins load");
  }

  @Test
  void toolsInOtherLanguagesAndStrayWordsAreFound() throws IOException {
    write("site/job", "#!/bin/sh\n#SBATCH --time=5 minutes\nhostname\n");
    write("site/usage.py", "run(['sacct', '-o', 'ReqGRES'])\n");

    assertThat(errors(check("site")))
        .containsExactly(
            "script.directive job:2 minutes", "script.option-removed usage.py:1 ReqGRES");
  }

  @Test
  void aWaiverDoesNotLiftWhatCouldNotBeRead() throws IOException {
    write("job.sh", JOB.replace("--time=5", "--share"));
    write("notes.md", "Words.\n");
    Path waivers =
        write("w.toml", "version = 1\nwaiver = [{rule = '*', subject = '*', reason = 'Known'}]\n");
    String check = "check --target 26.05 --waivers";

    assertThat(Outcome.of(check, waivers, directory.resolve("job.sh")).exit()).isZero();
    assertThat(
            Outcome.of(check, waivers, directory.resolve("job.sh"), directory.resolve("notes.md"))
                .exit())
        .isEqualTo(2);
  }

  private Outcome check(String... paths) {
    return Outcome.of(
        "check --format json --target 26.05", Stream.of(paths).map(directory::resolve).toArray());
  }

  private static List<String> errors(Outcome outcome) throws IOException {
    assertThat(outcome.exit()).as(outcome.out() + outcome.err()).isEqualTo(1);
    return findings(outcome, "error");
  }

  /** Errors, or for a file whose faults Slurm only logs, warnings. */
  private static List<String> faults(Outcome outcome) throws IOException {
    return outcome.exit() == 0
        ? findings(outcome, "warning").stream().map(it -> "warning " + it).toList()
        : errors(outcome);
  }

  private static List<String> findings(Outcome outcome, String severity) throws IOException {
    return outcome
        .json()
        .get("findings")
        .valueStream()
        .filter(it -> it.get("severity").asText().equals(severity))
        .map(
            it ->
                "%s %s:%s %s"
                    .formatted(
                        it.get("rule").asText(),
                        baseName(it.get("subject")),
                        it.path("line").asText(),
                        it.path("key").asText()))
        .toList();
  }

  private static List<String> census(Outcome outcome, String name) throws IOException {
    return outcome
        .json()
        .get("summary")
        .get(name)
        .valueStream()
        .map(
            it ->
                it.get("kind").asText()
                    + ": "
                    + it.get("files")
                        .valueStream()
                        .map(NoAccidentalPassTest::baseName)
                        .collect(joining(" ")))
        .toList();
  }

  private static String baseName(JsonNode path) {
    return Path.of(path.asText()).getFileName().toString();
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.writeString(directory.resolve(name), text);
  }
}
