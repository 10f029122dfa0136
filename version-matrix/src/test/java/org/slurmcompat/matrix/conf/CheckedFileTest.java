package org.slurmcompat.matrix.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

class CheckedFileTest {
  private static final String SITE =
      "ClusterName=c;SlurmctldHost=h;NodeName=n[1-2] Gres=gpu:2;PartitionName=p Nodes=ALL;";

  @TempDir Path directory;

  /** A semicolon ends a line. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SLURM         | 26.05 | ''                                              | conf.key-missing 1 ClusterName, conf.key-missing 1 SlurmctldHost
          SLURM         | 19.05 | SlurmctldHost=h                                 | conf.key-missing 1 ClusterName
          SLURM         | 24.11 | ClusterName=c;ControlMachine=h                  | ''
          SLURM         | 22.05 | ClusterName=c;SlurmctldHost=h;NodeName=n1       | conf.key-missing 1 PartitionName
          SLURM         | 23.02 | ClusterName=c;SlurmctldHost=h;NodeName=n1       | ''
          SLURMDBD      | 24.11 | DbdHost=h                                       | conf.key-missing 1 StorageType
          SLURMDBD      | 24.11 | StorageType=accounting_storage/mysql;Purge=1    | conf.key-unknown 2 Purge
          SLURMDBD      | 21.08 | StorageType=accounting_storage/mysql;TLSType=x  | conf.key-new 2 TLSType
          SLURMDBD      | 20.11 | StorageType=accounting_storage/filetxt          | conf.plugin 1 StorageType
          CGROUP        | 20.11 | ConstrainCores=yes;TaskAffinity=no              | ''
          CGROUP        | 21.08 | ConstrainCores=yes;TaskAffinity=yes             | conf.value 2 TaskAffinity
          CGROUP        | 24.11 | ConstrainCores=yes;TaskAffinity=no              | conf.key-removed 2 TaskAffinity
          CGROUP        | 23.11 | ConstrainKmemSpace=no                           | conf.key-removed 1 ConstrainKmemSpace
          CGROUP        | 21.08 | CgroupPlugin=cgroup/v2                          | conf.plugin 1 CgroupPlugin
          CGROUP        | 24.11 | ''                                              | ''
          GRES          | 24.11 | Name=gpu Fiel=/dev/a                            | conf.key-unknown 1 Fiel
          GRES          | 24.11 | Name=gpu File=/dev/a[0-1] Count=3               | conf.conflict 1 Count
          GRES          | 19.05 | Name=gpu Flags=CountOnly                        | conf.key-new 1 Flags
          TOPOLOGY      | 24.11 | SwitchName=a Switches=b                         | conf.conflict 1 Switches
          TOPOLOGY      | 24.05 | BlockName=a Nodes=n1;BlockLevels=1              | conf.key-removed 2 BlockLevels
          PLUGSTACK     | 24.11 | optional a.so;include plugstack.conf            | conf.syntax 2 include
          MPI           | 24.11 | PMIxTimeout=soon                                | conf.value 1 PMIxTimeout
          ACCT_GATHER   | 22.05 | ProfileInfluxDBTimeout=5                        | conf.key-new 1 ProfileInfluxDBTimeout
          JOB_CONTAINER | 22.05 | AutoBasePath=true                               | conf.key-missing 1 BasePath
          JOB_CONTAINER | 22.05 | BasePath=/scratch;Shared=true                   | conf.key-new 2 Shared
          OCI           | 24.11 | RunTimeRun=a;RunTimeKill=b                      | conf.key-missing 1 RunTimeDelete
          """)
  void namesTheRuleLineAndKeyOfEachError(ConfFile kind, String release, String text, String errors)
      throws IOException {
    assertThat(errors(kind, text, Release.parse(release))).isEqualTo(errors);

    String asSaved = "# mine\r\n\r\n" + text.replace(";", " # why\r\n") + "\r\n";
    if (kind != ConfFile.PLUGSTACK) {
      assertThat(errors(kind, asSaved, Release.parse(release)).replaceAll(" \\d+ ", " "))
          .isEqualTo(errors.replaceAll(" \\d+ ", " "));
    }
  }

  @ParameterizedTest
  @EnumSource
  void noReleaseTakesSlurmdbdsStorageInSlurmConf(Release release) throws IOException {
    assertThat(errors(ConfFile.SLURM, SITE, release)).isEmpty();
    assertThat(
            errors(
                ConfFile.SLURM, SITE + "AccountingStorageType=accounting_storage/mysql", release))
        .isEqualTo("conf.value 5 AccountingStorageType");
  }

  @Test
  void aFileThatTheSiteDoesNotReadStopsNothing() throws IOException {
    write(ConfFile.SLURM, SITE);
    assertThat(summary(check(ConfFile.TOPOLOGY, "Swich=a", Release.V24_11)))
        .containsExactly("NOTE conf.file-unread", "WARNING conf.key-unknown");

    write(ConfFile.SLURM, SITE + "TopologyPlugin=topology/tree");
    assertThat(summary(check(ConfFile.TOPOLOGY, "Swich=a", Release.V24_11)))
        .containsExactly("ERROR conf.key-unknown");
  }

  @Test
  void aPluginsFileIsMissedAmongOthersAndOnlyMentionedBesideALoneCopy() throws IOException {
    String tree = SITE + "TopologyPlugin=topology/tree";
    Verdict alone = check(ConfFile.SLURM, tree, Release.V24_11);
    write(ConfFile.CGROUP, "");

    assertThat(alone.findings()).isEmpty();
    assertThat(alone.unseen()).singleElement().asString().contains("needs a topology.conf");
    assertThat(errors(ConfFile.SLURM, tree, Release.V24_11))
        .isEqualTo("conf.file-missing 5 TopologyPlugin");
  }

  @Test
  void aMisspeltPluginIsAnErrorUnlessPluginDirHoldsIt() throws IOException {
    String site = SITE + "PluginDir=" + directory + ";PriorityType=priority/multifacter";
    assertThat(check(ConfFile.SLURM, site, Release.V24_11).findings())
        .map(Finding::remedy)
        .containsExactly("Write priority/multifactor, if that was meant.");

    Files.createFile(directory.resolve("priority_multifacter.so"));
    assertThat(summary(check(ConfFile.SLURM, site, Release.V24_11)))
        .containsExactly("WARNING conf.plugin-foreign");
  }

  @Test
  void aCarriageReturnAloneEndsNoLine() throws IOException {
    assertThat(errors(ConfFile.SLURM, SITE + "PartitionName=q\r MaxTime=5", Release.V24_11))
        .isEmpty();
    assertThat(errors(ConfFile.CGROUP, "ConstrainCores=yes\rConstrainDevices=no", Release.V24_11))
        .isEqualTo("conf.syntax 1 ConstrainDevices");
  }

  @Test
  void tooManyThreadsStop2205AndTooManySocketsDoNot() throws IOException {
    String node = SITE + "SelectType=select/cons_tres;NodeName=big CoresPerSocket=2 Sockets=";

    assertThat(errors(ConfFile.SLURM, node + "1 ThreadsPerCore=65535", Release.V22_05))
        .isEqualTo("conf.value 6 NodeName");
    assertThat(errors(ConfFile.SLURM, node + "65535", Release.V22_05)).isEmpty();
  }

  @Test
  void whatOnlySomeBuildsRefuseIsAWarning() throws IOException {
    assertThat(summary(check(ConfFile.SLURM, SITE + "NodeName=d[1-2] NodeAddr=a", Release.V24_11)))
        .containsExactly("WARNING conf.conflict");
  }

  @Test
  void upTo2011ABadValueCostsItsLineAndLaterTheDaemon() throws IOException {
    String site = SITE + "PartitionName=q MaxTime=long";

    assertThat(summary(check(ConfFile.SLURM, site, Release.V20_11)))
        .containsExactly("WARNING conf.value");
    assertThat(errors(ConfFile.SLURM, site, Release.V21_08)).isEqualTo("conf.value 5 MaxTime");
    assertThat(errors(ConfFile.SLURM, site.replace("Nodes=ALL", "State=x"), Release.V20_11))
        .isEqualTo("conf.key-missing 1 PartitionName");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "StoragePass=two secrets",
        "StoragePass secret",
        "StoragePas=secret",
        "StoragePass=a secret=b"
      })
  void noMessageQuotesAPassword(String line) throws IOException {
    Verdict verdict =
        check(ConfFile.SLURMDBD, "StorageType=accounting_storage/mysql;" + line, Release.V24_11);

    assertThat(verdict.compatible()).isFalse();
    assertThat(verdict.toString()).doesNotContain("secret");
  }

  @Test
  void slurmdbdsFileMustBeClosedToOthersFrom2011() throws IOException {
    Path file = write(ConfFile.SLURMDBD, "StorageType=accounting_storage/mysql");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(summary(judge(ConfFile.SLURMDBD, Release.V20_02))).isEmpty();
    assertThat(summary(judge(ConfFile.SLURMDBD, Release.V20_11)))
        .containsExactly("WARNING conf.permissions");
    ConfRoot host = new ConfRoot(Path.of("/"), it -> directory.resolve(it.getFileName()));
    Path installed = Path.of("/etc/slurm/slurmdbd.conf");
    assertThat(
            summary(CheckedFile.of(ConfFile.SLURMDBD, installed, host, Release.V20_11).verdict()))
        .containsExactly("ERROR conf.permissions");

    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    assertThat(summary(judge(ConfFile.SLURMDBD, Release.V20_11))).isEmpty();
  }

  private String errors(ConfFile kind, String text, Release release) throws IOException {
    return check(kind, text, release).findings().stream()
        .filter(it -> it.severity() == Severity.ERROR)
        .map(it -> "%s %d %s".formatted(it.rule().id(), it.line().orElseThrow(), it.key()))
        .collect(Collectors.joining(", "));
  }

  private Verdict check(ConfFile kind, String text, Release release) throws IOException {
    write(kind, text);
    return judge(kind, release);
  }

  private Verdict judge(ConfFile kind, Release release) throws IOException {
    return CheckedFile.of(kind, directory.resolve(kind.toString()), ConfRoot.HOST, release)
        .verdict();
  }

  private Path write(ConfFile kind, String text) throws IOException {
    return Files.writeString(directory.resolve(kind.toString()), text.replace(';', '\n'));
  }

  private static List<String> summary(Verdict verdict) {
    return verdict.findings().stream().map(it -> it.severity() + " " + it.rule().id()).toList();
  }
}
