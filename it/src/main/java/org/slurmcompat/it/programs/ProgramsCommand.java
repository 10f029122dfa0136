package org.slurmcompat.it.programs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.Suite;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The command line of the programs' runs. */
@Command(
    name = "it/programs",
    description = {
      "Runs real programs as an ordinary user, with a client of another release and no site gateway.",
      "Those that conda-forge lacks come from $" + Supplies.VARIABLE + "; see docs/programs.md."
    },
    footer =
        "Exits with 0 if all that ran finished their jobs, 1 if one did not, and 2 if none could run"
            + " or one named by --only could not.",
    exitCodeOnExecutionException = 2,
    mixinStandardHelpOptions = true)
public final class ProgramsCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "CLIENT",
      description = "By default ${DEFAULT-VALUE}.")
  private String client = "24.11";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "CLUSTER",
      description = "By default ${DEFAULT-VALUE}.")
  private String controller = "22.05";

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "PROGRAM",
      description = "Any of: ${COMPLETION-CANDIDATES}.")
  private List<Program> only = new ArrayList<>();

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new ProgramsCommand())
            .registerConverter(Program.class, ProgramsCommand::named)
            .setExecutionExceptionHandler(
                (failure, line, parsed) -> {
                  line.getErr().println("it/programs: " + failure.getMessage());
                  return 2;
                })
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Installation commands = Installation.named(client);
    Installation site = Installation.named(controller);
    if (site.suite() != Suite.BOOKWORM) {
      throw new IllegalArgumentException(
          "the nodes need Java, so the cluster must be 22.05 or one of SLURM_COMPAT_PREFIXES");
    }
    Supplies supplies = Supplies.forClient(commands.release());
    List<Program> wanted =
        only.isEmpty() ? List.of(Program.values()) : only.stream().distinct().toList();
    List<Program> ready = wanted.stream().filter(one -> supplies.lack(one).isEmpty()).toList();
    boolean allFinished = ready.isEmpty() || run(ready, commands, site);
    for (Program program : wanted) {
      supplies.lack(program).ifPresent(why -> System.out.printf("NOT RUN  %s: %s%n", program, why));
    }
    if (!allFinished) {
      return 1;
    }
    return only.isEmpty() || ready.equals(wanted) ? 0 : 2;
  }

  private static boolean run(List<Program> programs, Installation client, Installation site)
      throws IOException {
    boolean allFinished = true;
    try (Cluster cluster = Cluster.start(site, Spec.ACCOUNTING)) {
      System.out.printf("Slurm %s on %s. Logs are in %s%n", client, site, cluster.logs());
      Workbench workbench = Workbench.install(cluster, client, programs);
      for (Program program : programs) {
        for (Way way : workbench.waysOf(program)) {
          Outcome outcome = workbench.run(program, way);
          print(outcome, way);
          allFinished &= outcome.faults().isEmpty();
        }
      }
    }
    return allFinished;
  }

  private static void print(Outcome outcome, Way way) {
    if (outcome.faults().isEmpty()) {
      System.out.printf(
          "finished %s %s under %s: %s%n",
          outcome.program(), outcome.fact("version"), way, String.join(", ", outcome.calls()));
    } else {
      System.out.printf("FAILED   %s under %s%n", outcome.program(), way);
      outcome.faults().forEach(fault -> System.out.print(fault.indent(2)));
    }
  }

  private static Program named(String name) {
    return Arrays.stream(Program.values())
        .filter(program -> program.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new TypeConversionException("expected one of " + List.of(Program.values())));
  }
}
