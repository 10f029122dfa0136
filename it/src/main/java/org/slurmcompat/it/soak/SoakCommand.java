package org.slurmcompat.it.soak;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of a soak. */
@Command(
    name = "it/soak",
    description =
        "Lets several users work through the gateway, while it and Slurm's daemons are restarted"
            + " and killed at random.",
    footer =
        "Exits with 0 if the gateway showed no fault, 1 if it did, and 2 if it could not soak.",
    exitCodeOnExecutionException = 2,
    mixinStandardHelpOptions = true)
public final class SoakCommand implements Callable<Integer> {
  @Option(names = "--minutes", paramLabel = "N", description = "By default ${DEFAULT-VALUE}.")
  private int minutes = 30;

  @Option(names = "--seed", paramLabel = "N", description = "By default a new one.")
  private long seed = ThreadLocalRandom.current().nextInt(1_000_000);

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new SoakCommand()).execute(arguments));
  }

  @Override
  public Integer call() throws InterruptedException {
    if (minutes < 2) {
      System.err.println("A soak needs at least 2 minutes.");
      return 2;
    }
    try (Cluster cluster = Cluster.start(Installation.named("22.05"), Soak.SPEC)) {
      System.out.printf("Seed %d, %d minutes. Logs are in %s%n", seed, minutes, cluster.logs());
      Report report = new Soak(cluster, seed).run(Duration.ofMinutes(minutes));
      report.print(System.out);
      return report.hasFaults() ? 1 : 0;
    }
  }
}
