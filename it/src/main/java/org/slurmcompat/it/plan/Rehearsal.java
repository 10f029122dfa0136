package org.slurmcompat.it.plan;

import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;
import static org.slurmcompat.it.plan.AgedSite.CLIENTS;
import static org.slurmcompat.it.plan.AgedSite.HOME;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.function.Consumer;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.matrix.plan.Plan;

/** An administrator who does what the plan's JSON says, on a site whose users have work there. */
public final class Rehearsal {
  /** Job 1 ends at once, 2 runs until it is told to end, 3 is held, and 4 and 5 wait for 3. */
  private static final String WORK =
      """
      cd %s/work
      sbatch -Q -J ended --comment kept --wrap 'srun true; exit 3'
      sbatch -Q -J running --wrap 'until [ -e finish ]; do sleep 0.3; done'
      MARK=from-20.11 sbatch -Q -J held --hold -c2 --mem 300 -t 90 -o held.out --wrap '../bin/srun printenv MARK'
      sbatch -Q -J array --array 1-2 --dependency afterok:3 --wrap true
      sbatch -Q -J parked -p parked --wrap true
      """
          .formatted(HOME);

  private static final String NAME_OUTPUTS =
      "scontrol update JobId=4 StdOut=slurm-%A_%a.out; scontrol update JobId=5 StdOut=slurm-%j.out";

  private static final String QUEUE =
      "squeue -h -t PENDING -S i -o '%i %j %u %a %P %c %m %l %E %V'";
  private static final String RECORDS =
      "sacct -nP -a -j 1 -o JobID,JobName,User,Account,State,ExitCode,Submit,Start,End,AllocCPUS;"
          + " sacctmgr -nP show assoc where account=physics format=Cluster,Account,User,Share";

  private final AgedSite site;
  private final Consumer<String> report;
  private final String queue;
  private final String records;

  /** Starts the site and its jobs. */
  public Rehearsal(AgedSite site, Consumer<String> report) {
    this.site = site;
    this.report = report;
    site.start();
    users().output(ALICE, WORK);
    awaitStates("1,2", "FAILED\nRUNNING");
    users().await(ALICE, "sacct -nP -j 1.batch -o State", "FAILED");
    queue = users().output(ALICE, QUEUE);
    records = users().output(ALICE, RECORDS);
    report.accept("Queued under 20.11:%n%s%nRecorded:%n%s".formatted(queue, records));
  }

  /** Has compat survey the running site, and write each stop's files. */
  public Plan plan(String target) throws IOException {
    String command =
        "compat plan --to %s --client 20.11 --write %s/stops --format json".formatted(target, HOME);
    return new ObjectMapper().readValue(site.tools().output(ROOT, command), Plan.class);
  }

  /** Takes each step of a stop, and then demands that nothing was lost. */
  public void follow(Plan.Stop stop) {
    for (Plan.Step step : stop.steps()) {
      report.accept("%s: %s %s".formatted(stop.release(), step.action(), step.part()));
      take(step, Installation.named(stop.release()));
    }
    String version = "scontrol show config | grep -c '^SLURM_VERSION *= %s'";
    users().await(ALICE, version.formatted(stop.release()), "1");
    users().await(ALICE, "sinfo -h -p main -o %v | cut -c1-5", stop.release());
    users().await(ALICE, QUEUE, queue);
    users().await(ALICE, RECORDS, records);
  }

  private void take(Plan.Step step, Installation slurm) {
    switch (step.action()) {
      case "install" -> site.install(step.part(), slurm);
      case "await-jobs" -> endTheRunningJob();
      case "name-outputs" -> users().output(ROOT, NAME_OUTPUTS);
      case "back-up", "stop", "start", "verify", "start-gateway" -> {}
      default -> throw new IllegalStateException("this site should need no " + step);
    }
    Shell host = step.action().equals("start-gateway") ? site.tools() : site.on(step.part());
    if (!step.commands().isEmpty()) {
      host.output(ROOT, String.join("\n", step.commands()));
    }
  }

  /** Lets the jobs of 20.11 run, and returns what the held one printed. */
  public String runTheQueue() {
    endTheRunningJob();
    users().output(ALICE, "scontrol release 3; scontrol update JobId=5 Partition=main");
    awaitStates("1,2,3,4,5", "FAILED" + "\nCOMPLETED".repeat(5));
    report.accept(users().output(ALICE, "sacct -X -S now-1days -o JobID,JobName,State,ExitCode"));
    return users().output(ALICE, "cat %s/work/held.out".formatted(HOME));
  }

  /** Demands that commands which have left the window see the queue through the gateway. */
  public void listThroughTheGateway(Installation client) {
    String conf = "%s/client-%s.conf".formatted(HOME, client);
    site.tools()
        .output(
            ROOT,
            "compat client-config --release %s --gateway %s >%s"
                .formatted(client, AgedSite.GATEWAY, conf));
    site.with(client).with("SLURM_CONF", conf).await(ALICE, QUEUE, queue);
    report.accept("The commands of %s list the queue through the gateway.".formatted(client));
  }

  private void endTheRunningJob() {
    users().output(ALICE, "touch %s/work/finish".formatted(HOME));
    awaitStates("2", "COMPLETED");
  }

  private void awaitStates(String jobs, String states) {
    users().await(ALICE, "sacct -nPX -o State -j " + jobs, states);
  }

  private Shell users() {
    return site.on(CLIENTS);
  }
}
