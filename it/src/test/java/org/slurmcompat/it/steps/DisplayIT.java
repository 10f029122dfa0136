package org.slurmcompat.it.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.steps.StepSite.script;

import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Spec;

/** X11 forwarding adds a step to every job, so it has a cluster of its own. */
class DisplayIT {
  @EachPair(byDefault = "24.11:22.05")
  void tunnelsATasksDisplayToTheLoginHost(Pair pair) {
    Cluster cluster =
        pair.cluster(Spec.DEFAULT.with("PrologFlags=X11", "ProctrackType=proctrack/pgid"));

    assertThat(cluster.foreign(pair.client()).output(ALICE, script("display.sh")))
        .isEqualTo("A WINDOW ON N1");
  }
}
