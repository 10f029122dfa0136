package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.cross;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class JobEnvironmentTest {
  private static final String FROM_SBATCH = "SLURM_SUBMIT_DIR=/home/alice";

  private static List<String> environment(
      String client, String controller, Struct job, String... variables) {
    return cross(client, controller, job.set("environment", List.of(variables)))
        .list("environment")
        .stream()
        .map(String.class::cast)
        .toList();
  }

  @Test
  void dropsOnlyTheClientsConfiguration() {
    assertThat(
            environment(
                "26.05",
                "19.05",
                newJob(),
                "B=x=\u00ff\n",
                "SLURM_CONF=/tmp/c",
                "A=",
                "SLURM_CONF_SERVER=gw",
                "SLURM_CONFIG=y"))
        .containsExactly("B=x=\u00ff\n", "A=", "SLURM_CONFIG=y");
  }

  @Test
  void tellsANewerSrunOfIdleThreads() {
    String threads = "SLURM_THREADS_PER_CORE=1";
    Struct job = newJob().set("threads_per_core", 1);
    assertThat(environment("20.02", "20.11", job, FROM_SBATCH)).contains(threads);
    assertThat(environment("19.05", "20.02", job, FROM_SBATCH)).doesNotContain(threads);
    assertThat(environment("19.05", "20.11", job, FROM_SBATCH, "SLURM_NTASKS_PACK_GROUP_0=1"))
        .doesNotContain(threads);
    assertThat(environment("20.02", "20.11", job.set("threads_per_core", 0xfffe), FROM_SBATCH))
        .containsExactly(FROM_SBATCH);
  }

  @Test
  void speaksOfGpusToAnOlderSrun() {
    assertThat(
            environment(
                "24.11",
                "22.05",
                newJob(),
                FROM_SBATCH,
                "SLURM_TRES_PER_TASK=cpu=2,gres/gpu:t4=1",
                "SLURM_TRES_BIND=gres/gpu:closest",
                "SLURM_TRES_PER_TASK_HET_GROUP_1=gres/gpu=3",
                "OMPI_MCA_plm_slurm_args=--external-launcher",
                "PRTE_MCA_plm_slurm_args=--mine"))
        .containsExactlyInAnyOrder(
            FROM_SBATCH,
            "SLURM_GPUS_PER_TASK=t4:1",
            "SLURM_GPU_BIND=closest",
            "SLURM_GPUS_PER_TASK_HET_GROUP_1=3",
            "PRTE_MCA_plm_slurm_args=--mine");
  }

  @Test
  void speaksOfAnyResourceToANewerSrun() {
    assertThat(
            environment(
                "20.11",
                "24.11",
                newJob(),
                FROM_SBATCH,
                "SLURM_CPUS_PER_TASK=2",
                "SLURM_GPUS_PER_TASK=t4:1"))
        .contains(
            "SLURM_CPUS_PER_TASK=2",
            "SLURM_TRES_PER_TASK=cpu=2,gres/gpu:t4=1",
            "SLURM_TRES_BIND=gres/gpu:per_task:1",
            "OMPI_MCA_plm_slurm_args=--external-launcher")
        .noneMatch(variable -> variable.startsWith("SLURM_GPUS_PER_TASK"));
  }

  @Test
  void setsWhatANewerSbatchLeavesToTheController() {
    Struct job =
        newJob()
            .set("name", "fold")
            .set("open_mode", 1)
            .set("profile", 0x6)
            .set("acctg_freq", "task=7")
            .set("cpu_freq_min", 1200000)
            .set("cpu_freq_max", 2400000)
            .set("cpu_freq_gov", 0x84000000L);

    assertThat(environment("24.11", "22.05", job, FROM_SBATCH))
        .containsExactlyInAnyOrder(
            FROM_SBATCH,
            "SLURM_JOB_NAME=fold",
            "SLURM_OPEN_MODE=a",
            "SLURM_PROFILE=Energy,Task",
            "SLURM_ACCTG_FREQ=task=7",
            "SLURM_CPU_FREQ_REQ=1200000-2400000:OnDemand");
  }

  @Test
  void whatIsParticularTo1905Crosses() {
    assertThat(
            environment(
                "19.05", "20.11", newJob(), FROM_SBATCH, "SLURM_NTASKS_PER_CORE=4294967295"))
        .contains("SLURM_NTASKS_PER_CORE=65535");
    assertThat(
            environment(
                "20.11",
                "19.05",
                newJob(),
                FROM_SBATCH,
                "SLURM_NTASKS_HET_GROUP_0=1",
                "SLURM_NTASKS_PACK_GROUP_0=1"))
        .containsExactly(FROM_SBATCH, "SLURM_NTASKS_PACK_GROUP_0=1");
  }

  @Test
  void dropsWhatAnOuterJobLeftAndTheClusterDoesNotKnow() {
    String aliases = "SLURM_NODE_ALIASES=(null)";
    assertThat(environment("19.05", "26.05", newJob(), FROM_SBATCH, aliases))
        .doesNotContain(aliases);
    assertThat(environment("19.05", "23.02", newJob(), FROM_SBATCH, aliases)).contains(aliases);

    String binding = "SLURM_TRES_BIND=gres/gpu:per_task:1";
    assertThat(environment("24.11", "20.11", newJob(), FROM_SBATCH, binding))
        .noneMatch(variable -> variable.contains("_BIND"));
    assertThat(environment("24.11", "21.08", newJob(), FROM_SBATCH, binding))
        .contains("SLURM_GPU_BIND=per_task:1");
  }
}
