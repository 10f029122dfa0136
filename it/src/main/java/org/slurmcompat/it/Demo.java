package org.slurmcompat.it;

import static org.slurmcompat.it.lab.User.ALICE;

import java.io.PrintStream;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The product in one minute. Everything that it prints after a prompt is real output. */
@Command(
    name = "it/demo",
    description = "Shows a client failing on a real cluster, and then working through the gateway.",
    mixinStandardHelpOptions = true)
public final class Demo implements Runnable {
  @Parameters(index = "0", arity = "0..1", paramLabel = "CLUSTER", description = "Default: 22.05.")
  private String controllerName = "22.05";

  @Parameters(index = "1", arity = "0..1", paramLabel = "CLIENT", description = "Default: 24.11.")
  private String clientName = "24.11";

  private final PrintStream out;

  public Demo(PrintStream out) {
    this.out = out;
  }

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Demo(System.out)).execute(arguments));
  }

  @Override
  public void run() {
    Installation controller = Installation.named(controllerName);
    Installation client = Installation.named(clientName);
    say("Starting a Slurm %s cluster with two nodes.".formatted(controller));
    try (Cluster cluster = Cluster.start(controller, Spec.DEFAULT)) {
      play(cluster, client);
    }
  }

  /** The cluster must not have had a job yet. */
  public void play(Cluster cluster, Installation client) {
    say("A Slurm %s client, straight to the controller:".formatted(client));
    show(cluster.direct(client), "squeue --version");
    show(cluster.direct(client), "squeue");

    say("The same client, through 'compat serve', with the file from 'compat client-config':");
    Shell foreign = cluster.foreign(client);
    require(foreign, "sinfo");
    require(foreign, "sbatch --job-name=demo --wrap 'echo Hello from $(hostname); sleep 60'");
    cluster.own().await(ALICE, "grep -c Hello slurm-1.out", "1");
    require(foreign, "squeue");
    require(foreign, "cat slurm-1.out");
    require(foreign, "scancel 1");

    say("What the administrator sees:");
    require(cluster.tools(), "compat status --gateway " + Cluster.GATEWAY);
  }

  private void say(String sentence) {
    out.printf("%n# %s%n", sentence);
  }

  private Result show(Shell shell, String command) {
    Result result = shell.run(ALICE, command);
    out.printf("$ %s%n%s%s", command, result.out(), result.err());
    return result;
  }

  private void require(Shell shell, String command) {
    if (show(shell, command).exit() != 0) {
      throw new IllegalStateException("the demo failed at: " + command);
    }
  }
}
