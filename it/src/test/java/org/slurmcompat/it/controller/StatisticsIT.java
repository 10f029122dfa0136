package org.slurmcompat.it.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.List;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;

class StatisticsIT {
  @EachPair(translatedOnly = true)
  void resetsAndCounts(Pair pair) {
    pair.cluster().cancelAllJobs();
    pair.foreign().output(ROOT, "sdiag --reset");
    pair.own()
        .output(
            BOB,
            """
            ids=$(for i in 1 2 3 4 5; do sbatch --parsable --hold --wrap=true; done)
            scancel $(head -n 3 <<<"$ids")
            """);
    try {
      String foreign = pair.foreign().output(ALICE, "sdiag");
      String own = pair.own().output(ALICE, "sdiag");

      assertThat(steadyLines(foreign))
          .containsExactlyInAnyOrderElementsOf(steadyLines(own))
          .contains("Jobs submitted: 5", "Jobs canceled: 3")
          .anyMatch(line -> line.startsWith("REQUEST_SUBMIT_BATCH_JOB ( 4003) count:5 "))
          .anyMatch(line -> line.startsWith("bob "));
    } finally {
      pair.cluster().cancelAllJobs();
    }
  }

  @EachPair(clients = "23.02..", translatedOnly = true)
  void printsJson(Pair pair) {
    String submitted = pair.own().output(ALICE, "sdiag | awk '/^Jobs submitted/ {print $3}'");

    assertThat(pair.foreign().output(ALICE, "sdiag --json"))
        .containsPattern("\"jobs_submitted\": " + submitted + ",")
        .contains("\"message_type\": \"REQUEST_STATS_INFO\"");
  }

  /** The counters that neither time nor sdiag itself moves. */
  private static List<String> steadyLines(String report) {
    return report
        .lines()
        .map(line -> line.strip().replaceAll("\\s+", " "))
        .filter(
            line ->
                line.matches(
                    "(Jobs (submitted|started|completed|canceled|failed)|Data since|REQUEST_SUBMIT_BATCH_JOB |bob ).*"))
        .toList();
  }
}
