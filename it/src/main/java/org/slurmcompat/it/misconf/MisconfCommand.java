package org.slurmcompat.it.misconf;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.slurmcompat.it.lab.Installation;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of a run of mutated configurations. */
@Command(
    name = "it/misconf",
    description =
        "Starts each release's daemons on mutated configurations, and compares what they do with"
            + " the verdict of compat check.",
    footer = "Exits with 0 if they always agree, 1 if not, and 2 if it could not run.",
    exitCodeOnExecutionException = 2,
    mixinStandardHelpOptions = true)
public final class MisconfCommand implements Callable<Integer> {
  @Parameters(paramLabel = "RELEASE", description = "By default Debian's three.")
  private List<String> releases = new ArrayList<>();

  @Option(names = "--seed", paramLabel = "N", description = "By default a new one.")
  private long seed = ThreadLocalRandom.current().nextInt(1_000_000);

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Mutants for each release; by default ${DEFAULT-VALUE}.")
  private int count = 500;

  @Option(names = "--each-key", description = "Draw nothing; try each key with two values.")
  private boolean eachKey;

  @Option(
      names = "--record",
      description = "Draw nothing; try each listed line, and keep the verdicts in fixtures/conf.")
  private boolean record;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new MisconfCommand()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    boolean agreed = true;
    String name = record ? "listed" : eachKey ? "each-key" : "seed-" + seed;
    for (Installation slurm :
        releases.isEmpty()
            ? Installation.DEBIAN
            : releases.stream().map(Installation::named).toList()) {
      List<Trial> trials = Misconf.run(slurm, seed, name, this::choose, System.out::println);
      if (record) {
        Verdicts.write(slurm, trials);
      }
      long misses = trials.stream().filter(Trial::isMiss).count();
      long falseErrors = trials.stream().filter(Trial::isFalseError).count();
      System.out.printf(
          "%s, %s: %d mutants, of which Slurm refuses %d; %d misses, %d false errors%n",
          slurm,
          name,
          trials.size(),
          trials.stream().filter(trial -> !trial.accepted()).count(),
          misses,
          falseErrors);
      agreed &= misses + falseErrors == 0;
    }
    return agreed ? 0 : 1;
  }

  private List<Mutant> choose(Mutator mutator) {
    return record ? mutator.listed() : eachKey ? mutator.eachKey() : mutator.draw(count);
  }
}
