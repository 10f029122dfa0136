package org.slurmcompat.it.jobs;

import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;

import org.slurmcompat.it.lab.Shell;

/**
 * Jobs of every shape, submitted with the cluster's own client and settled, so that listings hold
 * still.
 */
record Queue(String running, String waiting, String ended, String array, String hetJob) {
  private static final String OF_ALICE =
      """
      printf '%s\\n' '#!/bin/bash' 'srun -J inner -N2 -n3 -c2 -t33 --gres=gpu:a100:1 sleep 3000' >queue.sh
      sbatch --parsable -J running -A physics --comment=first -N2 -n4 -c2 --mem=700 --tmp=90 -t77 \\
        --gres=gpu:a100:1 -L matlab:3 -C fast --no-requeue -o queue.out -e queue.err $PWD/queue.sh
      sbatch --parsable -J waiting -A chemistry -p main,parked --hold --begin=2037-03-04T05:06:07 \\
        --deadline=2037-08-09T10:11:12 -x n2 --contiguous --mem-per-cpu=130 -t 1-02:03 --time-min=55 \\
        --nice=17 -B 2:3:1 -n2 --switches=1@2:00 --gres=fpga:1 --exclusive --wrap true
      sbatch --parsable -J ended -t5 --wrap 'exit 7'
      """;
  private static final String OF_BOB =
      """
      sbatch --parsable -J array --array=2-10:2%1 -t111 --wrap 'sleep 3000'
      sbatch --parsable --hold -J leader -n1 : -J follower -n2 --wrap true
      """;

  static Queue submit(Shell own) {
    String[] ids = (own.output(ALICE, OF_ALICE) + "\n" + own.output(BOB, OF_BOB)).split("\n", -1);
    Queue queue = new Queue(ids[0], ids[1], ids[2], ids[3], ids[4]);
    own.await(
        ALICE,
        "squeue -h -s -j %s -o %%j | grep inner; squeue -h -t all -j %s,%s -S j -o %%T/%%r | sort"
            .formatted(queue.running, queue.ended, queue.array),
        "inner\nFAILED/NonZeroExitCode\nPENDING/JobArrayTaskLimit\nRUNNING/None");
    return queue;
  }

  String ids() {
    return String.join(",", running, waiting, ended, array, hetJob);
  }
}
