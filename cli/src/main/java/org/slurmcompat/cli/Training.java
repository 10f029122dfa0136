package org.slurmcompat.cli;

import static java.util.Objects.requireNonNull;

import io.netty.util.NetUtil;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.slurmcompat.gateway.Gateway;
import org.slurmcompat.gateway.Settings;
import org.slurmcompat.gateway.mock.MockSite;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.observe.StatusProtocol;
import org.slurmcompat.gateway.personal.MungedStandIn;
import org.slurmcompat.gateway.personal.PersonalGateway;
import org.slurmcompat.gateway.personal.Slot;
import org.slurmcompat.gateway.site.SiteFiles;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * The run from which Java makes its start-up cache: the classes that it loads here, it need not
 * load and link at each start. It has a site of its own, and touches no other.
 */
public final class Training {
  private static final SlurmVersion CLUSTER = MockSite.SOME_VERSION;
  private static final int ROUNDS = 10;

  private Training() {}

  /** Takes "gateway" or "checks". Each has a cache, since all that one holds is loaded at once. */
  public static void main(String[] arguments) throws Exception {
    if (arguments[0].equals("checks")) {
      check();
    } else {
      serve();
    }
    System.exit(0);
  }

  private static void check() throws IOException {
    Preloading.startFor(new String[] {"abi"});
    Path libraries = Path.of(System.getProperty("java.home"), "lib");
    run(
        "abi",
        "diff",
        libraries.resolve("libjava.so").toString(),
        libraries.resolve("libnio.so").toString());
    run("check", "--client", Release.newest().toString(), "--controller", CLUSTER.toString());
  }

  private static void serve() throws Exception {
    try (Transport transport = new Transport();
        MockSite site =
            new MockSite(transport, CLUSTER, Path.of(System.getProperty("java.io.tmpdir")));
        Closeable unused = MungedStandIn.open(site.key(), site.mungeSocket())) {
      serveAll(site);
      serveOneUser(site);
      runCommands(site);
    }
  }

  private static void serveAll(MockSite site) throws IOException, InterruptedException {
    Settings settings = site.settings(new HostPort("127.0.0.1", 0), Limits.DEFAULT, ROUNDS);
    try (Gateway gateway = Gateway.start(settings)) {
      site.play(gateway.address(), ROUNDS);
      HostPort address = new HostPort("127.0.0.1", gateway.address().getPort());
      StatusProtocol.ask(address);
    }
  }

  private static void serveOneUser(MockSite site) throws Exception {
    Path directory = Files.createDirectories(site.directory().resolve("personal/users"));
    Slot slot = new Slot(requireNonNull(directory.getParent()));
    PersonalGateway gateway =
        new PersonalGateway(
            slot,
            SiteFiles.personal(site.conf(), site.directory()),
            Duration.ofMinutes(1),
            Optional.empty());
    FutureTask<Boolean> running =
        new FutureTask<>(
            () -> {
              gateway.run(null);
              return true;
            });
    new Thread(running).start();
    try {
      while (slot.lastPort().isEmpty() && !running.isDone()) {
        Thread.sleep(10);
      }
      if (!running.isDone()) {
        site.play(new InetSocketAddress(NetUtil.LOCALHOST4, slot.lastPort().orElseThrow()), ROUNDS);
      }
    } finally {
      gateway.stop();
    }
    running.get();
  }

  private static void runCommands(MockSite site) throws IOException {
    String conf = site.conf().toString();
    String directory = site.directory().toString();
    // A client of the cluster's release needs no gateway, so none is looked for on this host.
    Path client = site.directory().resolve("squeue");
    Files.writeString(client, "#!/bin/sh\necho slurm " + CLUSTER + "\n")
        .toFile()
        .setExecutable(true);
    run(
        "prepare",
        "--in",
        directory,
        "--key",
        "",
        "--user",
        "1",
        "--slurm-conf",
        conf,
        client.toString());
    run("client-config", "--release", Release.newest().toString(), "--slurm-conf", conf);
    Signals.handle("HUP", () -> {});
    Preloading.startFor(new String[] {"personal"});
    run("serve", "--help");
    run("personal", "--help");
  }

  private static void run(String... arguments) throws IOException {
    if (Compat.commandLineFor(arguments).execute(arguments) == Compat.FAILED) {
      throw new IOException("compat %s failed".formatted(arguments[0]));
    }
  }
}
