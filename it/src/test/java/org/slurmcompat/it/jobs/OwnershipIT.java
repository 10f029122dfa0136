package org.slurmcompat.it.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.User;

/** The gateway gives nobody more, or less, than the controller would. */
class OwnershipIT {
  private static final String STATE =
      "squeue -h -t all -j $JOB -o '%T %j %r'; scontrol show partition parked | grep -o 'MaxTime=[^ ]*'";

  @EachPair
  void aJobRunsAsItsSender(Pair pair) {
    Map<User, String> jobs = new EnumMap<>(User.class);
    for (User user : List.of(ALICE, BOB)) {
      jobs.put(
          user,
          pair.foreign().output(user, "sbatch --parsable -o id-%j.out --wrap 'id -un; id -gn'"));
    }

    jobs.forEach(
        (user, job) -> pair.own().await(user, "cat id-%s.out".formatted(job), user + "\n" + user));
  }

  @EachPair
  void onlyTheOwnerAndRootChangeAJobAndOnlyRootAPartition(Pair pair) {
    String job =
        pair.foreign().output(ALICE, "sbatch --parsable -p parked --hold -J hers --wrap true");
    Shell foreign = pair.foreign().with("JOB", job);
    Shell own = pair.own().with("JOB", job);
    List<String> attempts =
        List.of(
            "scancel $JOB",
            "scancel -u alice -n hers",
            "scontrol release $JOB",
            "scontrol update job $JOB Name=his",
            "scontrol requeue $JOB",
            "scontrol write batch_script $JOB -",
            "scontrol update PartitionName=parked MaxTime=7");

    String answers =
        foreign
            .run(
                BOB,
                attempts.stream()
                    .map(line -> line + " 2>&1 | xargs -0 echo | head -1")
                    .collect(Collectors.joining("\n")))
            .out();

    assertThat(answers.lines())
        .hasSameSizeAs(attempts)
        .allMatch(answer -> answer.matches(".*(Access/permission denied|Invalid user id).*"));
    assertThat(own.output(ALICE, STATE)).isEqualTo("PENDING hers JobHeldUser\nMaxTime=UNLIMITED");

    try {
      foreign.output(
          ROOT,
          "scontrol update job $JOB Name=roots; scancel $JOB; scontrol update PartitionName=parked MaxTime=7");
      assertThat(own.output(ALICE, STATE))
          .startsWith("CANCELLED roots")
          .endsWith("MaxTime=00:07:00");
    } finally {
      own.output(ROOT, "scontrol update PartitionName=parked MaxTime=INFINITE");
    }
  }
}
