package org.slurmcompat.it.gateway;

import static org.slurmcompat.it.lab.User.ROOT;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Poll;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;

/**
 * A gateway run as systemd runs it: its socket stays open, and it is started again when it ends.
 */
final class SupervisedGateway implements AutoCloseable {
  private static final String SUPERVISOR =
      """
      use IO::Socket::INET;
      use POSIX;
      $^F = 3;
      my $socket = IO::Socket::INET->new(LocalAddr => shift, Listen => 4096, ReuseAddr => 1) or die $!;
      until (-e 'stop') {
        unless (fork) {
          @ENV{'LISTEN_PID', 'LISTEN_FDS'} = ($$, 1);
          system "echo $$ >pid";
          dup2(fileno $socket, 3);
          exec @ARGV;
        }
        wait;
        print "ended with status $?\\n";
      }
      """;

  final int port;
  final String directory;
  private final Cluster cluster;
  private final CompletableFuture<Result> supervisor;

  /** It reads a copy of the site's slurm.conf, changed by a sed script, and a copy of the key. */
  SupervisedGateway(Cluster cluster, int port, String changes) {
    this.cluster = cluster;
    this.port = port;
    this.directory = "/lab/gateway-" + port;
    cluster
        .tools()
        .output(
            ROOT,
            "mkdir %1$s; cd %1$s; sed %2$s /etc/slurm/slurm.conf >slurm.conf; cp /etc/munge/munge.key .; touch log"
                .formatted(directory, Shell.quote(changes)));
    supervisor =
        cluster
            .tools()
            .within(Duration.ofHours(1))
            .start(
                ROOT,
                "cd %s; perl -e %s 127.0.0.1:%d compat serve --slurm-conf slurm.conf --munge-key munge.key --state-dir . >>log 2>&1"
                    .formatted(directory, Shell.quote(SUPERVISOR), port));
    awaitLog("listening on", 1);
  }

  Shell client(String release) {
    String conf = directory + "/" + release;
    cluster
        .tools()
        .output(
            ROOT,
            "compat client-config --slurm-conf %s/slurm.conf --release %s --gateway 127.0.0.1:%d --into %s"
                .formatted(directory, release, port, conf));
    return cluster.direct(Installation.named(release)).with("SLURM_CONF", conf + "/slurm.conf");
  }

  /** Runs a script as root in the gateway's directory, with its process id in {@code pid}. */
  String run(String script) {
    return cluster.tools().output(ROOT, "cd %s; pid=$(<pid); %s".formatted(directory, script));
  }

  /** Returns when the next process serves. */
  void restartBy(String signal) {
    int starts = count("listening on");
    run("kill -%s $pid".formatted(signal));
    awaitLog("listening on", starts + 1);
  }

  void awaitLog(String text, int times) {
    Poll.until(text, this::log, unused -> count(text) >= times);
  }

  String log() {
    return cluster.tools().output(ROOT, "cat %s/log".formatted(directory));
  }

  private int count(String text) {
    return (int) log().lines().filter(line -> line.contains(text)).count();
  }

  @Override
  public void close() {
    run("touch stop; kill $pid");
    supervisor.join();
  }
}
