package org.slurmcompat.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.slurmcompat.gateway.personal.RunFiles;
import org.slurmcompat.gateway.personal.Slot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "stop",
    description = {
      "Ends your personal gateway on this host.",
      "A running srun gets 30 seconds to finish, and then ends with an error."
    })
final class StopCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    List<ProcessHandle> gateways = new ArrayList<>();
    for (Path scope : RunFiles.scopes(System.getenv())) {
      // A job's gateway is that job's to end.
      if (!RunFiles.isOfJob(scope)) {
        RunFiles.forgetWays(scope);
        Slot.runningIn(scope).forEach(running -> gateways.add(running.process()));
      }
    }
    gateways.forEach(ProcessHandle::destroy);
    for (ProcessHandle gateway : gateways) {
      out.printf("Stopped the personal gateway, process %d.%n", gateway.onExit().join().pid());
    }
    if (gateways.isEmpty()) {
      out.println("No personal gateway of yours runs on this host.");
    }
    out.flush();
    return 0;
  }
}
