package org.slurmcompat.matrix.plan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.ConfRoot;
import org.slurmcompat.matrix.plan.Plan.Item;
import org.slurmcompat.matrix.plan.Plan.Stop;
import org.slurmcompat.matrix.rules.Verdict;

class PlannerTest {
  private static final String SITE =
      "ClusterName=c\nSlurmctldHost=h\nNodeName=n1\nPartitionName=p Nodes=n1\n";
  private static final String MODERN = "SelectType=select/linear\nPriorityType=priority/basic\n";

  @TempDir Path directory;

  @Test
  void everyPairTakesTheFewestStopsThatTheWindowsAllow() throws IOException {
    for (Release from : Release.values()) {
      Set<Release> reached = EnumSet.of(from);
      for (int stops = 1; !reached.contains(Release.V26_05); stops++) {
        List<Release> next =
            Stream.of(Release.values())
                .filter(to -> from.isBefore(to) && !reached.contains(to))
                .filter(to -> reached.stream().anyMatch(to::accepts))
                .toList();
        for (Release to : next) {
          assertThat(plan(site(from.toString(), false), to).stops()).hasSize(stops);
        }
        reached.addAll(next);
      }
    }
  }

  /** Each row of changes.table, on a file that has just that setting. */
  @Test
  void everyChangeLeavesAFileThatItsReleaseTakesWithoutComplaint() throws IOException {
    for (Change change : Change.ALL) {
      Path home = Files.createTempDirectory(directory, "site");
      String value = change.values().get(0).replace("*", "1");
      value = change.key().equals("SelectTypeParameters") ? "CR_Memory," + value : value;
      value += change.key().equals("SelectType") ? "\nSelectTypeParameters=CR_Core" : "";
      String line = change.isForAnAbsentKey() ? "" : change.key() + "=" + value + "\n";
      Files.writeString(
          home.resolve("slurm.conf"),
          SITE
              + "TaskPlugin=task/affinity\nPrologFlags=Contain\nAccountingStorageType=accounting_storage/slurmdbd\n");
      Files.writeString(home.resolve("slurmdbd.conf"), "StorageType=accounting_storage/mysql\n");
      Files.writeString(home.resolve("job_container.conf"), "BasePath=/scratch\n");
      Files.writeString(
          home.resolve(change.file().toString()), line, CREATE, StandardOpenOption.APPEND);
      Release before =
          Stream.of(Release.values())
              .filter(it -> it.isBefore(change.from()))
              .max(Release::compareTo)
              .orElseThrow();

      Stop stop = plan(site(before.toString(), home), change.from()).stops().get(0);

      assertThat(stop.changes()).as("%s", change).map(Item::key).contains(change.key());
      assertThat(stop.decisions()).as("%s", change).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void filesKeepCommentsOrderAndEveryOtherByte(String ending) throws IOException {
    String old =
        """
        # Küche
        selecttype = select/cons_res   # since 2015
        SelectTypeParameters=CR_Core
        DebugFlags=Gres,\\
        NoRealTime
        PriorityType=priority/basic
        CacheGroups=0
        """;
    byte[] original = (old + SITE).replace("\n", ending).getBytes(ISO_8859_1);
    Path file = Files.write(directory.resolve("slurm.conf"), original);

    Plan plan = write(site("20.11", true), Release.V23_11);

    assertThat(file).hasBinaryContent(original);
    assertThat(Files.readString(directory.resolve("out/23.11/slurm.conf"), ISO_8859_1))
        .isEqualTo(
            ("""
            # Küche
            selecttype = select/cons_tres   # since 2015
            SelectTypeParameters=CR_Core
            DebugFlags=Gres
            PriorityType=priority/basic
            # Removed for Slurm 22.05: it had no effect.
            #CacheGroups=0
            """
                    + SITE)
                .replace("\n", ending));
    assertThat(plan.stops().get(0).changes()).map(Item::line).containsExactly(4, 7);
  }

  @Test
  void aDecisionIsMarkedOnceAtItsLineInTheOriginalAndNotGuessed() throws IOException {
    conf("slurm.conf", SITE + MODERN + "CacheGroups=0\nSchedulerType=sched/hold\n");

    Plan plan = write(site("20.11", true), Release.V24_11);

    assertThat(plan.openDecisions()).isOne();
    assertThat(plan.stops().get(0).decisions().get(0).line()).isEqualTo(8);
    assertThat(plan.stops().get(0).steps().get(0).action()).isEqualTo("decide");
    assertThat(Files.readString(directory.resolve("out/24.11/slurm.conf")))
        .containsPattern("# DECIDE for Slurm 22.05: .*\nSchedulerType=sched/hold\n");
  }

  @Test
  void aDefaultThatChangesIsWrittenOut() throws IOException {
    conf("slurm.conf", SITE);

    assertThat(plan(site("23.02", true), Release.V24_11).stops().get(0).files().get(0).diff())
        .contains("+SelectType=select/linear", "+PriorityType=priority/basic");
    assertThat(plan(site("23.11", true), Release.V24_11).stops().get(0).files()).isEmpty();
  }

  @Test
  void aPasswordStaysInAClosedFileAndOutOfThePlan() throws IOException {
    conf("slurm.conf", SITE);
    Path closed =
        conf(
            "slurmdbd.conf",
            "StorageType=accounting_storage/mysql\nStoragePass=secret\nDebugFlags=TRESNode\n");
    Files.setPosixFilePermissions(closed, PosixFilePermissions.fromString("rw-------"));

    Plan plan = write(site("20.11", true), Release.V22_05);

    Path copy = directory.resolve("out/22.05/slurmdbd.conf");
    assertThat(plan.toString()).contains("StoragePass=").doesNotContain("secret");
    assertThat(copy).content().contains("StoragePass=secret");
    assertThat(Files.getPosixFilePermissions(copy))
        .isEqualTo(Files.getPosixFilePermissions(closed));
  }

  @Test
  void includedFilesChangeTooAndNothingIsEverOverwritten() throws IOException {
    conf("slurm.conf", SITE + "Include more.conf\n");
    conf("more.conf", "SchedulerPort=7321\n");
    write(site("20.11", true), Release.V22_05);
    Path copy = directory.resolve("out/22.05/more.conf");
    assertThat(copy).content().endsWith("\n#SchedulerPort=7321\n");
    Files.writeString(copy, "edited");

    assertThatThrownBy(() -> write(site("20.11", true), Release.V24_11))
        .hasMessageContaining("exists already");
    assertThat(copy).hasContent("edited");
    assertThat(directory.resolve("out/23.11")).doesNotExist();
  }

  @Test
  void daemonsGoInOrderAndEachConversionFollowsItsBackup() throws IOException {
    List<Plan.Step> steps = plan(site("23.11", false), Release.V24_11).stops().get(0).steps();

    assertThat(steps)
        .map(it -> it.action() + " " + it.part() + (it.irreversible() == null ? "" : "!"))
        .containsExactly(
            "back-up slurmdbd",
            "install slurmdbd",
            "start slurmdbd!",
            "back-up slurmctld",
            "install slurmctld",
            "start slurmctld!",
            "stop slurmd",
            "install slurmd",
            "start slurmd",
            "install clients",
            "verify clients");
  }

  @Test
  void jobsThatWaitFromOutsideTheWindowOf2511GetAnOutputFileFirst() throws IOException {
    assertThat(plan(site("23.11", false), Release.V25_11).stops())
        .map(stop -> stop.steps().stream().anyMatch(it -> it.action().equals("name-outputs")))
        .containsExactly(false, true);
    assertThat(plan(site("24.11", false), Release.V25_11).stops().get(0).steps())
        .map(Plan.Step::action)
        .doesNotContain("name-outputs");
  }

  @Test
  void nodesThatLagCatchUpFirstAndASlurmdbdThatIsAheadStays() throws IOException {
    Site site =
        new Site(
            StatedVersion.parse("22.05"),
            Optional.of(StatedVersion.parse("23.11")),
            List.of(StatedVersion.parse("20.11"), StatedVersion.parse("22.05")),
            List.of(),
            Optional.empty(),
            ConfRoot.HOST,
            List.of());

    List<Plan.Step> steps = plan(site, Release.V23_11).stops().get(0).steps();

    assertThat(steps).map(Plan.Step::action).startsWith("catch-up", "await-jobs", "back-up");
    assertThat(steps).map(Plan.Step::part).doesNotContain("slurmdbd");
  }

  private Path conf(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  private Site site(String controller, boolean withFiles) {
    return site(controller, withFiles ? directory : null);
  }

  private static Site site(String controller, Path home) {
    return new Site(
        StatedVersion.parse(controller),
        Optional.empty(),
        List.of(),
        List.of(),
        Optional.ofNullable(home).map(it -> it.resolve("slurm.conf")),
        ConfRoot.HOST,
        List.of());
  }

  private static Plan plan(Site site, Release to) throws IOException {
    return Planner.plan(site, to, release -> Verdict.CLEAN, Optional.empty());
  }

  private Plan write(Site site, Release to) throws IOException {
    return Planner.plan(site, to, release -> Verdict.CLEAN, Optional.of(directory.resolve("out")));
  }
}
