package org.slurmcompat.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** libexec/enter serves this command by itself, unless a gateway is named. */
@Command(
    name = "run",
    description = {
      "Runs a command with its Slurm clients set up to reach the cluster.",
      "Without --gateway it uses the site's gateway, or else starts a personal one, or none if the client needs none."
    })
final class RunCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ClientOptions client;

  @Option(
      names = "--release",
      paramLabel = "RELEASE",
      description = "The clients' release. Default: what the command, or sinfo on PATH, reports.")
  private @Nullable String release;

  @Parameters(arity = "1..*", paramLabel = "COMMAND", description = "The command and its words.")
  private List<String> command;

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (ClientSession session = new ClientSession()) {
      Release clients =
          release != null
              ? SlurmVersion.parse(release).release()
              : ClientSession.versionOf(command.get(0)).release();
      return session.run(command, client.configFor(clients, spec.commandLine().getErr()));
    }
  }
}
