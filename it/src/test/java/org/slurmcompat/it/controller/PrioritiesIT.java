package org.slurmcompat.it.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.Map;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.submission.Cases;
import org.slurmcompat.matrix.Release;

class PrioritiesIT {
  /** Age and fair share move on between two listings. */
  private static final String FORMAT = " -o '%i %r %u %J %P %Q %N %S %T %j %q %t'";

  private static final String LISTINGS =
      """
      --noheader
      --jobs=$high
      --user=bob
      --partition=parked
      --partition=main,parked --user=alice,bob --jobs=$low
      --weights
      """;

  @EachPair(translatedOnly = true)
  void listsTheSameFactors(Pair pair) {
    Cluster cluster = pair.cluster(Spec.ACCOUNTING);
    Shell foreign = cluster.foreign(pair.client());
    String sbatch = "sbatch --parsable --wrap=true --partition=parked ";
    try {
      String high =
          foreign.output(
              ALICE, sbatch + "--qos=high --account=chemistry --ntasks=7 --gres=gpu:1 --nice=12");
      String low = foreign.output(BOB, sbatch + "--qos=low --nodes=2");
      String fixed = foreign.output(BOB, sbatch);
      String ids = "high=%s low=%s; ".formatted(high, low);
      assertThat(
              cluster
                  .own()
                  .output(
                      ROOT,
                      ids
                          + "scontrol update job=$low SiteFactor=34; scontrol update job=%s Priority=4321; squeue -h -j $high -o '%%a %%q'"
                              .formatted(fixed)))
          .isEqualTo("chemistry high");
      // Releases differ in how they print the factors of a priority that was set by hand.
      String sprio = ids + "sprio %s" + FORMAT + " | sed 's/0\\.0000000/0/g'";
      if (pair.client().release() == Release.V19_05) {
        // Its own controllers leave such a job out, and so does the gateway.
        sprio += " | sed '/^%s /d'".formatted(fixed);
      }
      Cases cases = Cases.knownTo(pair, LISTINGS);

      Map<String, String> listings = cases.run(foreign, ALICE, sprio);

      Cases.assertAlike(listings, cases.run(cluster.own(), ALICE, sprio));
      assertThat(listings.get("--jobs=$high"))
          .hasLineCount(2)
          .contains(high + " parked alice", " 5000 12 ");
    } finally {
      cluster.cancelAllJobs();
    }
  }
}
