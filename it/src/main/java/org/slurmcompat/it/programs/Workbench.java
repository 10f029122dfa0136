package org.slurmcompat.it.programs;

import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.UserClient;

/** An ordinary user's Python, programs and client on a cluster that has no gateway of its own. */
public final class Workbench {
  private static final String SCRIPTS =
      "/opt/project/it/src/main/resources/org/slurmcompat/it/programs";
  private static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";
  private static final Duration LONGEST_RUN = Duration.ofMinutes(5);

  private final Cluster cluster;
  private final Installation client;
  private final String python;
  private final String commands;

  private Workbench(Cluster cluster, Installation client, String python, String commands) {
    this.cluster = cluster;
    this.client = client;
    this.python = python;
    this.commands = commands;
  }

  /** Installs the programs. The cluster must have accounting, and run in the image with Java. */
  public static Workbench install(Cluster cluster, Installation client, List<Program> programs)
      throws IOException {
    Supplies supplies = Supplies.forClient(client.release());
    List<String> packages = new ArrayList<>(List.of("python=3.12"));
    for (Program program : programs) {
      packages.addAll(program.packages());
      packages.addAll(supplies.packages(program));
      supplies.copy(program, cluster.directory().resolve(supplied(program, client)));
    }
    String python = Conda.install(cluster, "python-for-" + client, packages);
    String commands = "/lab/witnessed-" + client;
    cluster
        .tools()
        .output(
            ROOT,
            "bash %s/witness %s %s"
                .formatted(SCRIPTS, UserClient.commands(cluster, client), commands));
    return new Workbench(cluster, client, python, commands);
  }

  /** A program that links libslurm calls no wrapper. */
  public List<Way> waysOf(Program program) {
    if (!program.linksLibslurm()) {
      return List.of(Way.RUN, Way.WRAPPERS);
    }
    return List.of(client.isDebian() ? Way.CONFIGURATION : Way.RUN);
  }

  /** Runs it in a new directory and with a new gateway, and leaves no job or gateway behind. */
  public Outcome run(Program program, Way way) {
    Shell login = cluster.tools();
    String directory =
        login.output(
            ALICE,
            "test ! -r /etc/munge/munge.key; cd $(mktemp -d ~/%s-XXXX); cp %s/*.py .; : >calls; pwd"
                .formatted(program, SCRIPTS));
    int count = ThreadLocalRandom.current().nextInt(1_000, 100_000);
    String command = "python %s %d".formatted(program.script(), count);
    String script =
        switch (way) {
          case RUN -> "compat run -- " + command;
          case WRAPPERS ->
              "compat wrap --into bin %s >&2 && PATH=$PWD/bin:%s/bin:%s %s"
                  .formatted(commands, python, SYSTEM_PATH, command);
          case CONFIGURATION ->
              "LD_LIBRARY_PATH=/opt/client/%s/plugins %s".formatted(client, command);
        };
    try {
      Result result =
          shell(program, way, directory).run(ALICE, "cd %s && %s".formatted(directory, script));
      return new Outcome(
          program,
          client,
          count,
          result,
          new TreeSet<>(login.output(ALICE, "cat %s/calls".formatted(directory)).lines().toList()),
          ending(Outcome.facts(result).getOrDefault("job", "")));
    } finally {
      cluster.cancelAllJobs();
      login.output(ALICE, "compat stop");
    }
  }

  private Shell shell(Program program, Way way, String directory) {
    String supplied = "/lab/" + supplied(program, client);
    Shell host =
        way == Way.CONFIGURATION
            ? UserClient.throughPersonalGateway(cluster, client, ALICE)
            : cluster.tools();
    return host.with("PATH", "%s:%s/bin:%s".formatted(commands, python, SYSTEM_PATH))
        .with("CALLS", directory + "/calls")
        .with("PYTHONPATH", "%s:%s/python".formatted(directory, supplied))
        .with("PYTHONPYCACHEPREFIX", "/home/alice/.cache/python")
        .with("DRMAA_LIBRARY_PATH", supplied + "/libdrmaa.so")
        .within(LONGEST_RUN);
  }

  /** A program may have its result a moment before its job has ended. */
  private String ending(String job) {
    if (!job.matches("\\d+")) {
      return "missing";
    }
    String script =
        """
        for _ in {1..150}; do [ -n "$(squeue -h -t R,CG -j %1$s)" ] && sleep 0.2 || break; done
        squeue -h -t all -j %1$s -o '%%u %%T'
        """;
    return cluster.own().output(ROOT, script.formatted(job));
  }

  private static String supplied(Program program, Installation client) {
    return "%s-for-%s".formatted(program, client);
  }
}
