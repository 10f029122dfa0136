package org.slurmcompat.it.sweep;

import static org.slurmcompat.it.lab.User.ALICE;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.Spec.Feature;
import org.slurmcompat.it.lab.User;
import org.slurmcompat.matrix.Release;

/** A cluster that runs one line at a time, as an ordinary user, and tells what came of it. */
final class SweepSite implements AutoCloseable {
  private static final Spec SPEC =
      Spec.ACCOUNTING
          .with(Feature.BINDING)
          .with(Feature.SHARED_PROCESSES)
          .with(
              // These would make a result depend on the lines before it.
              "PriorityType=priority/basic",
              "JobAcctGatherType=jobacct_gather/none",
              // Without a limit, a job's depends on which scheduler happens to start it.
              "PartitionName=main Nodes=n[1-3] Default=YES DefaultTime=500",
              // Every line ends with a listing of all jobs, which should stay short.
              "MinJobAge=45",
              "SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1,bf_interval=1");

  private static final int MOST_JOBS_OF_A_LINE = 20;

  private final Cluster cluster;
  private final Map<String, Outcome> ownOutcomes = new HashMap<>();
  private int nextJob = OutcomeReader.FIRST_JOB;

  SweepSite(Installation installation, List<ConfLine> conf) {
    boolean skipsFirstId = installation.release().isBefore(Release.V21_08);
    Spec spec = SPEC.with("FirstJobId=" + (nextJob - (skipsFirstId ? 1 : 0)));
    for (ConfLine line : conf) {
      if (line.isKnownTo(installation.release())) {
        spec = spec.with(line.text());
      }
    }
    cluster = Cluster.start(installation, spec);
  }

  /** Submits the jobs that listings show, and returns when they and their records are at rest. */
  void submitStandingJobs() {
    for (String line : DataFile.lines("standing.txt")) {
      String[] userAndCommand = line.split(" ", 2);
      cluster
          .own()
          .output(User.valueOf(userAndCommand[0].toUpperCase(Locale.ROOT)), userAndCommand[1]);
    }
    cluster
        .own()
        .await(
            User.ROOT,
            "sacct -anP -j $(seq -s, 1000001 1000009) -o JobName,State | grep -cE '^(inner.RUN|done.COMPLETED|failed.FAILED|cancelled.CANC)'",
            "4");
  }

  synchronized void cancelStandingJobs() {
    cluster.cancelAllJobs();
    skipPast(cluster.own().output(User.ROOT, "squeue --all --noheader --states all --format %A"));
  }

  /** With the cluster's own client. Several pairs ask for the same line, so it runs once. */
  synchronized Outcome own(Line line, boolean afresh) {
    Outcome known = ownOutcomes.get(line.text());
    if (known == null || afresh) {
      known = run(line, cluster.own());
      ownOutcomes.put(line.text(), known);
    }
    return known;
  }

  synchronized Outcome throughGateway(Line line, Installation client) {
    return run(line, line.runsClientInJob() ? cluster.personal(client) : cluster.foreign(client));
  }

  /** A client that the cluster accepts is not translated, and fails on the lab's PluginDir. */
  boolean canRunInJob(Installation client) {
    return cluster.hasJavaOnNodes() && !cluster.release().accepts(client.release());
  }

  /** With a client that this cluster accepts, as if there were no gateway. */
  synchronized Outcome direct(Line line, Installation client) {
    return run(line, cluster.direct(client));
  }

  private Outcome run(Line line, Shell client) {
    // Jobs that export no PATH must find the probe too.
    String text = line.text().replace("probe ", "/opt/lab/probe ");
    if (line.runsClientInJob()) {
      // A shell puts its last command into this variable, and a job's wrappers are shell scripts.
      text = text.replace("sbatch ", "env -u _ sbatch ");
    }
    String run = "/opt/lab/observe run " + Shell.quote(text);
    if (line.isChange()) {
      cluster.own().output(ALICE, "/opt/lab/observe subjects");
    }
    if (line.isListing()) {
      return OutcomeReader.read(
          client.output(ALICE, run + "; cd sweep; head -v -n 400 seen/*"), line);
    }
    client.output(ALICE, run);
    String printed =
        cluster
            .own()
            .output(
                ALICE, "/opt/lab/observe collect " + nextJob + (line.isChange() ? "" : " wait"));
    skipPast(printed);
    Outcome outcome = OutcomeReader.read(printed, line);
    if (outcome.isStuck()) {
      client.run(ALICE, "/opt/lab/observe abandon");
    }
    if (outcome.hasCrashed()) {
      recover();
    }
    return outcome;
  }

  /** Some lines crash a controller, with its own client too. */
  private void recover() {
    cluster.controller().start();
    // It may have forgotten its last jobs. A node that got one of their ids again would be drained.
    String skip =
        "while id=$(sbatch --parsable -H --wrap true) && ((id < %d)); do :; done; echo $id";
    nextJob =
        Integer.parseInt(cluster.own().output(ALICE, skip.formatted(nextJob + MOST_JOBS_OF_A_LINE)))
            + 1;
    cluster.cancelAllJobs();
    cluster.awaitIdleNodes();
  }

  private void skipPast(String textWithJobIds) {
    List<Integer> ids = OutcomeReader.jobIds(textWithJobIds);
    ids.forEach(id -> nextJob = Math.max(nextJob, id + 1));
  }

  @Override
  public void close() {
    cluster.close();
  }
}
