package org.slurmcompat.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.observe.Status;
import org.slurmcompat.gateway.observe.StatusProtocol;
import org.slurmcompat.gateway.personal.RunFiles;
import org.slurmcompat.gateway.personal.Slot;
import org.slurmcompat.matrix.HostPort;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "status",
    description = {
      "Shows which client releases use this host's gateway, and what they were refused.",
      "Exits with 1 if the gateway has no controller or a fault of its own, and with 2 if there is no gateway."
    })
final class StatusCommand implements Callable<Integer> {
  enum Form {
    TEXT,
    JSON
  }

  @Spec private CommandSpec spec;

  @Option(
      names = "--gateway",
      paramLabel = "HOST:PORT",
      description =
          "Where the gateway listens. Default: your personal gateway if one runs, else "
              + HostPort.DEFAULT_GATEWAY
              + ".")
  private @Nullable String named;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
  private Form format = Form.TEXT;

  @Override
  public Integer call() throws IOException {
    String gateway = named != null ? named : personal().orElse(HostPort.DEFAULT_GATEWAY);
    Status status = StatusProtocol.ask(HostPort.parse(gateway));
    PrintWriter out = spec.commandLine().getOut();
    if (format == Form.JSON) {
      out.println(status.toJson());
    } else {
      print(gateway, status, out);
    }
    out.flush();
    return status.troubles().isEmpty() ? 0 : 1;
  }

  /** A monitor that cannot have files of its own still asks the site's gateway. */
  private static Optional<String> personal() {
    try {
      for (Path scope : RunFiles.scopes(System.getenv())) {
        if (!RunFiles.isOfJob(scope) && !Slot.runningIn(scope).isEmpty()) {
          return Slot.runningIn(scope).stream()
              .findFirst()
              .map(running -> "127.0.0.1:" + running.port());
        }
      }
      return Optional.empty();
    } catch (IOException none) {
      return Optional.empty();
    }
  }

  private static String describe(Status.Cluster cluster) {
    return cluster.controller() != null
        ? "%s, Slurm %s".formatted(cluster.controller(), cluster.controllerVersion())
        : Objects.requireNonNullElse(cluster.problem(), "not used yet");
  }

  private static void print(String gateway, Status status, PrintWriter out) {
    out.printf("Gateway     %s, since %s%n", gateway, status.started());
    out.printf(
        "Controller  %s%n",
        status.problem() != null
            ? status.problem()
            : status.controller() + ", Slurm " + status.controllerVersion());
    status.clusters().stream()
        .skip(1)
        .forEach(other -> out.printf("Cluster     %s: %s%n", other.name(), describe(other)));
    status.faults().forEach(fault -> out.printf("Fault       %s%n", fault));
    out.println();
    if (status.clients().isEmpty()) {
      out.println("No client has asked yet.");
      return;
    }
    String row = "%-7s %9s %8s  %s%n";
    out.printf(row, "CLIENT", "REQUESTS", "REFUSED", "LAST SEEN");
    for (Status.Client client : status.clients()) {
      out.printf(row, client.release(), client.requests(), client.refused(), client.lastSeen());
      for (Status.Refused refused : client.refusals()) {
        out.printf(row, "", "", refused.count(), refused.message() + ": " + refused.cause());
      }
    }
  }
}
