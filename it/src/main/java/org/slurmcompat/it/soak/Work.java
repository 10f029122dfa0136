package org.slurmcompat.it.soak;

import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The kinds of command that users run. Each job notes under its name that it ran. */
enum Work {
  BATCH,
  STEP,
  STEP_WITH_INPUT,
  WAITING_STEP,
  ALLOCATION,
  LISTING,
  HISTORY,
  SESSION,
  NEW_ACCOUNT;

  /** A command, and all that it prints when nothing goes wrong. */
  record Script(String text, String output) {}

  /** Has a line for each time that a job ran: its name and its id. */
  static final String RUNS = "/lab/soak/runs";

  /** A job that has ended before the work begins. */
  static final String FIRST_JOB = "first";

  private static final String NOTE_THE_RUN = "echo $SLURM_JOB_NAME $SLURM_JOB_ID >>" + RUNS;

  /**
   * With or without a gateway, Slurm 22.05 now and then loses the last output of a task that ends
   * before its input does, and srun exits with 0. So every task first reads its input to the end.
   */
  private static final String READ_THE_INPUT = "cat >/dev/null";

  boolean isInteractive() {
    return this == STEP || this == STEP_WITH_INPUT || this == WAITING_STEP || this == ALLOCATION;
  }

  boolean makesAJob() {
    return this == BATCH || isInteractive();
  }

  boolean isAccounting() {
    return this == HISTORY || this == SESSION || this == NEW_ACCOUNT;
  }

  Script script(String name, Random random) {
    // A few last long enough to meet several disturbances.
    int seconds = random.nextInt(random.nextInt(8) == 0 ? 40 : 6);
    int lines = 1 + random.nextInt(20_000);
    return switch (this) {
      case BATCH ->
          new Script(
              "sbatch -J %s --no-requeue -o /dev/null --wrap '%s; sleep %d' | sed 's/ [0-9]*$//'"
                  .formatted(name, NOTE_THE_RUN, seconds),
              "Submitted batch job\n");
      case STEP ->
          new Script(
              """
              srun -Q -J %s -N2 -n2 --label sh -c \
                '%s; [ $SLURM_PROCID = 1 ] || %s; seq %d; sleep %d; seq %4$d' | sort -s -k1,1
              """
                  .formatted(name, READ_THE_INPUT, NOTE_THE_RUN, lines, seconds),
              numbers("0: ", lines).repeat(2) + numbers("1: ", lines).repeat(2));
      case STEP_WITH_INPUT ->
          new Script(
              "{ seq %d; sleep %d; seq %1$d; } | srun -Q -J %s -n1 sh -c '%s; cat'"
                  .formatted(lines, seconds, name, NOTE_THE_RUN),
              numbers("", lines).repeat(2));
      case WAITING_STEP ->
          new Script(
              "srun -Q -J %s -n1 --begin=now+%d sh -c '%s; %s; seq %d'"
                  .formatted(name, 2 + seconds, READ_THE_INPUT, NOTE_THE_RUN, lines),
              numbers("", lines));
      case ALLOCATION ->
          new Script(
              "salloc -Q -J %s -n1 sh -ec '%s; %s; sleep %d; %3$s'"
                  .formatted(
                      name,
                      NOTE_THE_RUN,
                      "srun sh -c \"%s; seq %d\"".formatted(READ_THE_INPUT, lines),
                      seconds),
              numbers("", lines).repeat(2));
      case LISTING ->
          new Script(
              "squeue -h -t all -n %s -o %%j && sinfo -h -p short -o %%N".formatted(FIRST_JOB),
              FIRST_JOB + "\nn1\n");
      case HISTORY -> new Script("sacct -anPX -j 1 -o JobName", FIRST_JOB + "\n");
      case SESSION ->
          new Script(
              """
              { echo show qos high format=name; sleep %d; echo show qos low format=name; echo quit; } |
                sacctmgr -nP | sed -E '/show qos|quit/d; s/^sacctmgr: *//; /^$/d'
              """
                  .formatted(seconds),
              "high\nlow\n");
      case NEW_ACCOUNT -> new Script("sacctmgr -i add account %s >/dev/null".formatted(name), "");
    };
  }

  private static String numbers(String label, int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(number -> label + number + "\n")
        .collect(Collectors.joining());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
