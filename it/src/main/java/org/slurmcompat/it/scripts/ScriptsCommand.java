package org.slurmcompat.it.scripts;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Spec;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of a trial of job scripts. */
@Command(
    name = "it/scripts",
    description =
        "Mutates job scripts, and compares compat's verdict with each release's own sbatch.",
    footer = "Exits with 0 if they agree on all, 1 if not, and 2 if it could not run.",
    exitCodeOnExecutionException = 2,
    mixinStandardHelpOptions = true)
public final class ScriptsCommand implements Callable<Integer> {
  @Parameters(paramLabel = "RELEASE", description = "By default all that the lab has.")
  private List<String> releases = new ArrayList<>();

  @Option(names = "--seed", paramLabel = "N", description = "By default a new one.")
  private long seed = ThreadLocalRandom.current().nextInt(1_000_000);

  @Option(names = "--scripts", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int count = 500;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new ScriptsCommand()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    try (Cluster cluster = Cluster.start(Installation.named("22.05"), Spec.DEFAULT)) {
      return tryOn(cluster);
    }
  }

  private int tryOn(Cluster cluster) throws IOException {
    System.out.printf("%d scripts of seed %d%n", count, seed);
    List<String> scripts = new Mutator(seed).scripts(count);
    int wrong = 0;
    for (Installation slurm :
        releases.isEmpty()
            ? Installation.all()
            : releases.stream().map(Installation::named).toList()) {
      Trial.Outcome outcome = Trial.run(cluster, slurm, scripts);
      System.out.printf(
          "%s: sbatch refuses %d; %d misses, %d false errors%n",
          slurm, outcome.refused(), outcome.misses().size(), outcome.falseErrors().size());
      outcome.misses().forEach(line -> System.out.println("  miss: " + line));
      outcome.falseErrors().forEach(line -> System.out.println("  false error: " + line));
      wrong += outcome.misses().size() + outcome.falseErrors().size();
    }
    return wrong == 0 ? 0 : 1;
  }
}
