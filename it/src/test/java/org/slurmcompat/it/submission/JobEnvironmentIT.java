package org.slurmcompat.it.submission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.util.Map;
import java.util.regex.Pattern;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.matrix.Release;

/** A job from a foreign sbatch runs the node's own srun as a job from the cluster's sbatch does. */
class JobEnvironmentIT {
  private static final String JOBS =
      """
      -N1 -n2 -c4 --gres=gpu:t4:1,fpga:1 --open-mode=append --acctg-freq=task=7 --job-name=cpus
      -N1 -n2 -c2 --gpus-per-task=a100:1
      -N2 --ntasks-per-node=2 --gpus-per-node=1 --gpu-bind=closest
      """;

  private static final String SCRIPT =
      """
      #!/bin/bash
      env | grep -E '^(SLURM_|SRUN_|OMPI_|PRTE_|HYDRA_L|I_MPI_HYDRA_BOOTSTRAP_|KEPT)' | sort
      /opt/cluster/bin/srun /bin/bash -c 'devices=${CUDA_VISIBLE_DEVICES//[0-9]/x}
        echo task=$SLURM_PROCID/$SLURM_NTASKS,cpus=$SLURM_CPUS_PER_TASK,gpus=$devices' | sort
      echo srun=${PIPESTATUS[0]}
      """;

  /** What depends on when and where a job ran. */
  private static final Pattern INCIDENTAL =
      Pattern.compile(
          "(?m)^SLURM_(JOB_?ID|JOB_SLUID|TASK_PID|(JOB_)?NODELIST|JOB_GPUS|TOPOLOGY_ADDR|JOB_(START|END)_TIME)=.*");

  @EachPair(translatedOnly = true)
  void theNodesSrunSeesTheSameVariables(Pair pair) {
    Cases cases = Cases.knownTo(pair, JOBS);
    pair.own()
        .output(
            ALICE, "rm -f environment-*; echo %s >environment.sh".formatted(Shell.quote(SCRIPT)));
    String sbatch = "KEPT=yes sbatch --parsable -o environment-%j %s environment.sh";
    Map<String, String> foreign = HeldJobs.ids(cases.run(pair.foreign(), ALICE, sbatch));
    Map<String, String> own = HeldJobs.ids(cases.run(pair.own(), ALICE, sbatch));

    String all = String.join(",", foreign.values()) + "," + String.join(",", own.values());
    pair.own().await(ALICE, "squeue -h -j " + all, "");

    Map<String, String> printed = outputs(pair, cases, foreign);
    Cases.assertAlike(printed, outputs(pair, cases, own));
    assertThat(printed.get(cases.lines().get(0))).contains("task=1/2,cpus=4,gpus=x");
    assertThat(printed.values()).allMatch(output -> output.contains("srun=0"));
  }

  @EachPair(translatedOnly = true, clients = "20.11..", controllers = "20.11..")
  void runsTheTasksOfEachGpu(Pair pair) {
    String script =
        """
        for gpus in '-N1 --gpus=2' '-N1 --gres=gpu:t4:2' --gpus=t4:2; do
          sbatch -Q -o per-gpu --open-mode=append -J per-gpu $gpus --ntasks-per-gpu=3 \\
            --wrap '/opt/cluster/bin/srun echo task 2>/dev/null | wc -l'
        done
        """;
    pair.foreign().output(ALICE, "rm -f per-gpu\n" + script);
    pair.own().await(ALICE, "squeue -h -n per-gpu", "");

    assertThat(pair.own().output(ALICE, "cat per-gpu").lines()).containsExactly("6", "6", "6");
  }

  /** The nodes of most clusters cannot run the client, so it takes the job's variables along. */
  @EachPair(translatedOnly = true, controllers = "21.08..")
  void theClientsSrunGivesEachTaskItsGpuInABatchJob(Pair pair) {
    String submit =
        """
        rm -f exported; sbatch --parsable -o /dev/null -N1 -n2 --gpus-per-task=1 --wrap \
          'export -p | grep "^export SLURM_\\(JOB_ID\\|NTASKS\\|GPU\\|TRES\\)" >part; mv part exported; sleep 300'
        """;
    String job = pair.foreign().output(ALICE, submit);
    pair.own().await(ALICE, "ls exported", "exported");
    String devices =
        pair.foreign().output(ALICE, ". ./exported; srun printenv CUDA_VISIBLE_DEVICES");
    pair.own().output(ALICE, "scancel " + job);
    assertThat(devices.lines())
        .hasSize(2)
        .doesNotHaveDuplicates()
        .allMatch(one -> one.matches("\\d"));
  }

  private static Map<String, String> outputs(Pair pair, Cases cases, Map<String, String> ids) {
    Map<String, String> outputs =
        cases.run(pair.own(), ALICE, line -> "cat environment-" + ids.get(line));
    assertThat(outputs.values()).noneMatch(output -> output.contains("=/lab/clients"));
    outputs.replaceAll((line, output) -> INCIDENTAL.matcher(output).replaceAll(""));
    if (pair.controller().release() == Release.V19_05
        || pair.client().release() == Release.V19_05) {
      // Its nodes do not set the first, and its sbatch may leave out the second.
      outputs.replaceAll(
          (line, output) -> output.replaceAll("SLURM_(CONF|NTASKS_PER_NODE)=.*", ""));
    }
    return outputs;
  }
}
