package org.slurmcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Set-ups that Slurm refuses, as an administrator puts them to the check. */
class ConfigurationCheckTest {
  @TempDir Path directory;

  /** A semicolon ends a line. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          slurm.conf    | ''                                                                          | slurm.conf:1: slurm.conf has no ClusterName
          slurm.conf    | SlurmctldHost=h                                                             | slurm.conf:1: slurm.conf has no ClusterName
          slurm.conf    | ClusterName=a                                                               | slurm.conf:1: slurm.conf has no SlurmctldHost
          slurm.conf    | ClusterName=a;SlurmctldHost=h;AccountingStorageType=accounting_storage/mysql | slurm.conf:3: AccountingStorageType=accounting_storage/mysql
          cgroup.conf   | ConstrainCores=yes;TaskAffinity=no                                          | cgroup.conf:2: TaskAffinity was removed
          cgroup.conf   | CgroupReleaseAgentDir="/etc/slurm/cgroup"                                   | cgroup.conf:1: CgroupReleaseAgentDir was removed
          slurmdbd.conf | ''                                                                          | slurmdbd.conf:1: slurmdbd.conf has no StorageType
          """)
  void aFileFailsAloneAndInItsDirectory(String name, String text, String finding)
      throws IOException {
    Path file = Files.writeString(directory.resolve(name), text.replace(';', '\n'));

    for (Path path : List.of(file, directory)) {
      Outcome outcome = Outcome.of("check --target 24.11", path);
      assertThat(outcome.out()).as(outcome.err()).contains(finding);
      assertThat(outcome.exit()).isOne();
    }
  }

  @Test
  void nodesOfTwoSeriesPassWithAWarning() {
    Outcome outcome = Outcome.of("check --controller 24.11 --slurmd 23.11 --slurmd 24.11");

    assertThat(outcome.out()).contains("window.mixed-slurmd", "23.11 and 24.11");
    assertThat(outcome.exit()).isZero();
  }
}
