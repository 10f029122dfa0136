package org.slurmcompat.it.lab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.slurmcompat.it.lab.Spec.Feature;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Keeps a cluster up for experiments, with a small command for each of its shells. */
@Command(
    name = "it/cluster",
    description = "Keeps a real cluster up until it is interrupted, or its 'stop' command runs.",
    mixinStandardHelpOptions = true)
public final class KeepCluster implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "CLUSTER", description = "Its release, such as 22.05.")
  private String controller;

  @Parameters(index = "1..", paramLabel = "CLIENT", description = "Releases of foreign clients.")
  private List<String> clients = new ArrayList<>();

  @Option(names = "--with", split = ",", description = "Any of: ${COMPLETION-CANDIDATES}.")
  private List<Feature> features = new ArrayList<>();

  @Option(names = "--conf", paramLabel = "LINE", description = "A line for slurm.conf.")
  private List<String> lines = new ArrayList<>();

  @Option(
      names = "--systemd",
      paramLabel = "SUITE",
      description = "Also boot the login host with the systemd of this Debian suite.")
  private List<Suite> booted = new ArrayList<>();

  @Option(
      names = "--far",
      paramLabel = "RELEASE",
      description = "A second cluster; needs accounting.")
  private List<String> far = new ArrayList<>();

  @Option(names = "--in", description = "Where to put the commands (${DEFAULT-VALUE}).")
  private Path commands = Lab.root().resolve("it/target/cluster");

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new KeepCluster())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Spec spec = Spec.DEFAULT.with(lines.toArray(String[]::new));
    for (Feature feature : features) {
      spec = spec.with(feature);
    }
    List<Installation> foreign = clients.stream().map(Installation::named).toList();
    Files.createDirectories(commands);
    try (Cluster cluster = Cluster.start(Installation.named(controller), spec)) {
      writeShell("own", cluster.own());
      for (Host host : List.of(Host.CTL, Host.N1, Host.N2)) {
        writeShell(host.toString(), cluster.on(host));
      }
      for (String release : far) {
        writeShell("far", cluster.startFar(Installation.named(release), spec).own());
      }
      for (int i = 0; i < foreign.size(); i++) {
        writeShell(clients.get(i), cluster.foreign(foreign.get(i)));
      }
      for (Suite suite : booted) {
        writeShell(suite.toString(), cluster.booted(suite).shell());
      }
      if (!foreign.isEmpty()) {
        writeShell("tools", cluster.tools());
        writeRestart(foreign);
      }
      write("stop", "kill " + ProcessHandle.current().pid() + " && rm \"$0\"");
      System.out.printf(
          "Ready. Try: %s/own alice sinfo%nLogs are in %s%n", commands, cluster.logs());
      new CountDownLatch(1).await();
    }
    return 0;
  }

  private void writeShell(String name, Shell shell) throws IOException {
    write(
        name,
        "exec %s %s %s \"$@\""
            .formatted(
                Shell.quote(Lab.root().resolve("it/lab/send").toString()),
                Shell.quote(shell.container().shellSocket().toString()),
                Shell.quote(shell.entry("\"$user\""))));
  }

  private void writeRestart(List<Installation> foreign) throws IOException {
    String inside =
        "set -e; /opt/lab/daemon stop gateway; /opt/lab/copy-product; /opt/lab/daemon start gateway; "
            + foreign.stream().map(Cluster::configure).collect(Collectors.joining("; "));
    write("restart-gateway", "exec \"$(dirname \"$0\")/tools\" root " + Shell.quote(inside));
  }

  private void write(String name, String script) throws IOException {
    Files.setPosixFilePermissions(
        Files.writeString(commands.resolve(name), "#!/bin/sh\n" + script + "\n"),
        PosixFilePermissions.fromString("rwx------"));
  }
}
