package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.util.Map;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

/** The command lines with which workflow programs submit, watch and cancel their jobs. */
class WorkflowProgramsIT {
  private static final String PRELUDE =
      """
      name=$(cat /proc/sys/kernel/random/uuid)
      running() {
        until [ "$(squeue -h -j $1 -o %T | sort -u)" = RUNNING ]; do sleep 0.3; done
        squeue -h -j $1 -o '%a %q %P %l %C %D %m %f %k %Z %b' | sed -E 's,gres[:/],,g'
      }
      ended() { while [ -n "$(squeue -h -t R,CG -j $1)" ]; do sleep 0.3; done; }
      anonymous() { sed "s/\\b$id\\b/ID/"; }
      """;

  private static final Map<String, String> PROGRAMS =
      Map.of(
          "Snakemake",
          """
          id=$(sbatch --parsable --job-name $name --output $HOME/%j.log --export=ALL \
            --comment rule_all -D /tmp --ntasks=1 --cpus-per-task=2 -A chemistry -p main -t 7 \
            -C fast --qos low --mem 600 --nodes=1 --requeue --exclude n1 --gres=fpga:1 \
            --wrap='sleep 600')
          running $id
          squeue --format='%i|%T' --states=all --noheader --name $name | anonymous
          scancel $id; ended $id
          squeue --format='%i|%T' --states=all --noheader --name $name | anonymous
          scontrol show config | grep -E '^(ClusterName|MaxArraySize|MinJobAge) ' | tr -s ' '
          scontrol show partition | grep -oE '\\b(PartitionName|Default|MaxTime|TotalCPUs)=[^ ]*'
          sinfo -o %P
          sshare -U --format Account%256 --noheader | tr -d ' '
          """,
          "Nextflow",
          """
          printf '%s\\n' '#!/bin/bash' '#SBATCH -J nf-align' '#SBATCH -o .command.log' \
            '#SBATCH --no-requeue' '#SBATCH --signal B:USR2@30' '#SBATCH -c 2' '#SBATCH -t 00:09:00' \
            '#SBATCH --mem 700M' '#SBATCH -p short' '#SBATCH -A physics' 'sleep 600' >.command.run
          answer=$(sbatch .command.run); id=${answer##* }
          echo $answer | anonymous
          running $id
          squeue --noheader -o '%i %t' -t all -p short -u $USER | grep "^$id " | anonymous
          scancel $id; ended $id
          squeue --noheader -o '%i %t' -t all -u $USER | grep "^$id " | anonymous
          """,
          "Parsl",
          """
          printf '%s\\n' '#!/bin/bash' '#SBATCH --job-name=parsl.block-0' '#SBATCH --output=b.out' \
            '#SBATCH --error=b.err' '#SBATCH --nodes=2' '#SBATCH --time=11' \
            '#SBATCH --ntasks-per-node=1' '#SBATCH --exclusive' '#SBATCH --partition=main' \
            '#SBATCH --account=physics' '#SBATCH --qos=high' '#SBATCH --constraint=fast' \
            '#SBATCH --gpus-per-node=1' '#SBATCH --mem=2g' 'sleep 600' >block.sh
          answer=$(sbatch block.sh); id=${answer##* }
          echo $answer | anonymous
          running $id
          squeue --noheader --format='%i %t' --job $id | anonymous
          scancel $id; ended $id
          """,
          "batchspawner",
          """
          # From 25.05 the option takes no value.
          login=--get-user-env=L; sbatch $login --version >/dev/null 2>&1 || login=--get-user-env
          id=$(printf '%s\\n' '#!/bin/bash' '#SBATCH --output=hub_%j.log' \
            '#SBATCH --job-name=spawner-jupyterhub' "#SBATCH --chdir=$HOME" '#SBATCH --export=PATH' \
            "#SBATCH $login" '#SBATCH --partition=short' '#SBATCH --time=13' '#SBATCH --mem=300' \
            'sleep 600' | sbatch --parsable)
          running $id
          squeue -h -j $id -o '%T %B'
          scancel $id; ended $id
          squeue -h -j 999999 -o '%T %B' 2>&1 | grep -o 'Invalid job id specified'
          """);

  @EachPair(byDefault = "24.11:22.05,20.11:24.11")
  void eachGetsTheAnswersOfTheClustersOwnClient(Pair pair) {
    Cluster cluster = pair.cluster(Spec.ACCOUNTING);
    Shell foreign = cluster.foreign(pair.client());
    cluster.cancelAllJobs();
    try {
      PROGRAMS.forEach(
          (program, commands) ->
              assertThat(foreign.output(ALICE, PRELUDE + commands))
                  .as(program)
                  .isNotEmpty()
                  .isEqualTo(cluster.own().output(ALICE, PRELUDE + commands)));
    } finally {
      cluster.cancelAllJobs();
    }
  }

  @EachPair(byDefault = "24.11:22.05", clients = "24.05..")
  void nextflowMayAskForStatesAlone(Pair pair) {
    String job = pair.foreign().output(ALICE, "sbatch --parsable --hold --wrap true");
    try {
      String states = "squeue --noheader -o '%i %t' -t all";
      assertThat(pair.foreign().output(ALICE, states + " --only-job-state").lines())
          .contains(job + " PD")
          .containsAll(pair.own().output(ALICE, states + " -t PD").lines().toList());
    } finally {
      pair.cluster().cancelAllJobs();
    }
  }
}
