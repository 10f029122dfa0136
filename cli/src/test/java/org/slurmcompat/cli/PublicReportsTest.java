package org.slurmcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Failures that users have reported in public, each with the verdict that would have warned them.
 */
class PublicReportsTest {
  @TempDir Path directory;

  /** https://issues.guix.gnu.org/44387 */
  @Test
  void guixSqueueIsOneReleaseAheadOfItsCluster() {
    incompatible(
        Outcome.of("check --client 20.02.5 --controller 19.05.2"),
        "20.02 is newer than slurmctld 19.05",
        "Zero Bytes",
        "Remedy: Start the commands with compat run");
    compatible(Outcome.of("check --client 19.05.3 --controller 19.05.2"));
    compatible(Outcome.of("check --client 19.05.2 --controller 20.02.5"));
  }

  /** The version troubleshooting guide of AWS Parallel Computing Service. */
  @Test
  void aNodeImageFallsOutOfTheWindow() throws IOException {
    incompatible(
        Outcome.of("check --controller 25.11 --slurmd", "protocol_version 10240 not supported"),
        "23.11 (protocol 10240) is too old",
        "can stop at 25.05");
    incompatible(Outcome.of("check --client 10240 --controller 25.11"), "can stop at 25.05");
    compatible(Outcome.of("check --slurmd 23.11 --controller 25.05"));
    incompatible(
        Outcome.of(
            "check --slurmd 23.11 --controller 25.05 --slurm-conf", conf("HashPlugin=hash/k12")),
        "slurm.conf:3: HashPlugin came in 24.05, after 23.11");
  }

  /** https://github.com/NVIDIA/pyxis/issues/150 */
  @Test
  void pyxisWasBuiltWithAStrayHeader() {
    incompatible(
        Outcome.of("check --spank 21.08.5 --controller 23.02.5"), "spank.h of Slurm 23.02");
    compatible(Outcome.of("check --spank 23.02.1 --controller 23.02.5"));
  }

  /** https://github.com/natefoo/slurm-drmaa/issues/76 */
  @Test
  void galaxysDrmaaIsTooOld() {
    incompatible(
        Outcome.of("check --drmaa 1.1.3 --controller 23.02.1"), "slurm-drmaa 1.1.4 or later");
    compatible(Outcome.of("check --drmaa 1.1.4 --controller 23.02.1"));
  }

  /** https://github.com/PySlurm/pyslurm/issues/274 */
  @Test
  void pyslurmIsLeftBehind() {
    incompatible(Outcome.of("check --pyslurm 22.5.1 --target 23.02"), "Build pyslurm 23.2.x");
    compatible(Outcome.of("check --pyslurm 23.2.0 --target 23.02"));
  }

  /** https://github.com/open-mpi/ompi/issues/13523 */
  @Test
  void openMpi5RunsFourTimesAsRankZero() {
    String check = "check --controller 24.11 --openmpi 5.0.3 --mpi-plugins ";
    incompatible(Outcome.of(check + "none,pmi2"), "rank 0 of 1", "mpirun");
    compatible(
        Outcome.of(check + "pmi2,pmix_v5 --mpi-default pmi2"), "1 warning", "MpiDefault=pmix");
    compatible(Outcome.of(check + "pmi2,pmix_v5 --mpi-default pmix"), "no findings");
  }

  /** https://github.com/clearlinux/clr-bundles/issues/216 */
  @Test
  void aShippedConfigurationHasAFatalKeyAndAHarmlessOne() throws IOException {
    Path shipped = conf("SallocDefaultCommand=\"srun --pty $SHELL\"\nFastSchedule=1");
    incompatible(
        Outcome.of("check --target 20.11", shipped),
        "1 error, 1 warning",
        ":3: SallocDefaultCommand was removed in 20.11",
        ":4: FastSchedule is obsolete");
    compatible(Outcome.of("check --target 20.11", cleaned(shipped, "20.11")), "no findings");
  }

  /** https://github.com/access-ci-org/Jetstream_Cluster/issues/19 */
  @Test
  void consResIsGone() throws IOException {
    Path old = conf("SelectType=select/cons_res");
    incompatible(Outcome.of("check --target 23.11.4", old), old + ":3", "Write select/cons_tres.");
    compatible(Outcome.of("check --target 23.11.4", cleaned(old, "23.11")), "no findings");
  }

  /** https://github.com/jupyterhub/batchspawner/issues/319 */
  @Test
  void jupyterHubStartsNoServer() throws IOException {
    Path script = script("#SBATCH --job-name=spawner\n#SBATCH --get-user-env=L\nsrun notebook");
    compatible(Outcome.of("check --target 24.05", script));
    incompatible(
        Outcome.of("check --target 25.05", script),
        script + ":3",
        "without a value",
        "The gateway cannot help");
  }

  /**
   * https://github.com/skypilot-org/skypilot/issues/8907 and
   * https://github.com/snakemake/snakemake-executor-plugin-slurm/issues/25
   */
  @Test
  void workflowProgramsUseNewerSyntax() throws IOException {
    Path script = script("squeue -h --only-job-state\nsacct --starttime now-2days");
    incompatible(
        Outcome.of("check --target 20.11.7", script),
        "1 error",
        "--only-job-state",
        "through the gateway");
    incompatible(Outcome.of("check --target 20.02.7", script), "2 errors", "now-N came in 20.11");
  }

  /** https://github.com/daimh/sge/issues/31 */
  @Test
  void gridEngineHasNoWindow() {
    incompatible(
        Outcome.of("check --client", "GE 6.2u5", "--server", "SGE 8.1.9"),
        "old GDI version",
        "cluster's own commands");
  }

  /**
   * https://github.com/openpbs/openpbs/pull/2160 and
   * https://github.com/cylc/cylc-uiserver/issues/15
   */
  @Test
  void pbsAndTorqueCompareProtocolNumbers() {
    incompatible(Outcome.of("check --scheduler openpbs --client 22.0.0 --server 20.0.1"), "15031");
    incompatible(
        Outcome.of("check --scheduler torque --client 2.x --server 5.0.0"),
        "conflicting version numbers");
  }

  private Path conf(String lines) throws IOException {
    return Files.writeString(
        directory.resolve("slurm.conf"), "ClusterName=c\nSlurmctldHost=head\n" + lines);
  }

  private Path cleaned(Path conf, String release) {
    Outcome written =
        Outcome.of(
            "client-config --release",
            release,
            "--slurm-conf",
            conf,
            "--into",
            directory.resolve("client"));
    return Path.of(written.out().strip());
  }

  private Path script(String lines) throws IOException {
    return Files.writeString(directory.resolve("job.sh"), "#!/bin/bash\n" + lines);
  }

  private static void incompatible(Outcome outcome, String... phrases) {
    assertThat(outcome.out()).as(outcome.err()).startsWith("INCOMPATIBLE").contains(phrases);
    assertThat(outcome.exit()).isEqualTo(1);
  }

  private static void compatible(Outcome outcome, String... phrases) {
    assertThat(outcome.out()).as(outcome.err()).startsWith("COMPATIBLE");
    Stream.of(phrases).forEach(phrase -> assertThat(outcome.out()).contains(phrase));
    assertThat(outcome.exit()).isZero();
  }
}
