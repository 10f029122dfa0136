package org.slurmcompat.it.plan;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.plan.Plan;
import org.slurmcompat.matrix.software.UpgradePath;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The command line of a whole upgrade. */
@Command(
    name = "it/follow-plan",
    description =
        "Upgrades a 20.11 site with queued jobs and accounting records by the steps and files of"
            + " compat plan. SLURM_COMPAT_PREFIXES must name each stop that Debian lacks.",
    footer = "Exits with 0 if nothing was lost.",
    mixinStandardHelpOptions = true)
public final class FollowPlanCommand implements Callable<Integer> {
  @Parameters(paramLabel = "RELEASE", arity = "0..1", description = "By default ${DEFAULT-VALUE}.")
  private String target = "24.11";

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new FollowPlanCommand()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    // A stop that the lab lacks is named before anything starts.
    UpgradePath.between(Release.V20_11, Release.parse(target))
        .releases()
        .forEach(stop -> Installation.named(stop.toString()));
    try (Cluster host = Cluster.start(Installation.named("20.11"), Spec.DEFAULT);
        AgedSite site = new AgedSite(host)) {
      Rehearsal rehearsal = new Rehearsal(site, System.out::println);
      Plan plan = rehearsal.plan(target);
      for (Plan.Stop stop : plan.stops()) {
        rehearsal.follow(stop);
        stop.clients().stream()
            .map(client -> Installation.named(client.release()))
            .forEach(rehearsal::listThroughTheGateway);
      }
      String output = rehearsal.runTheQueue();
      System.out.println("The held job printed: " + output);
      return output.equals("from-20.11") ? 0 : 1;
    }
  }
}
