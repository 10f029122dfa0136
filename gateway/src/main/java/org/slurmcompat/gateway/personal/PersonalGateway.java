package org.slurmcompat.gateway.personal;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.gateway.Gateway;
import org.slurmcompat.gateway.Settings;
import org.slurmcompat.gateway.lifecycle.ServiceManager;
import org.slurmcompat.gateway.lifecycle.StateDirectory;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.site.SiteFiles;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.conf.NodeAliases;
import org.slurmcompat.matrix.conf.SiteConfig;

/** A gateway that runs as one user, on a free port, until it has had nothing to do for a while. */
public final class PersonalGateway {
  private static final Logger LOG = LoggerFactory.getLogger(PersonalGateway.class);
  private static final Duration DRAIN = Duration.ofSeconds(30);
  private static final long LOOK_MILLIS = 1000;

  /** Below the ports that Linux hands out by itself. */
  private static final int FIRST_PORT = 20_000;

  private static final int PORTS = 12_000;
  private static final int PORT_TRIES = 50;

  private final Slot slot;
  private final SiteFiles files;
  private final Duration idle;
  private final Optional<ProcessHandle> task;
  private final CountDownLatch stopped = new CountDownLatch(1);

  /** In a job, it does not rest once the {@code task} that started it has ended. */
  public PersonalGateway(Slot slot, SiteFiles files, Duration idle, Optional<ProcessHandle> task) {
    this.slot = slot;
    this.files = files;
    this.idle = idle;
    this.task = task;
  }

  public void stop() {
    stopped.countDown();
  }

  /** Returns when it has ended. */
  public void run(@Nullable Integer pmixVersion) throws IOException, InterruptedException {
    try (FileChannel lock = slot.openLock()) {
      if (lock.tryLock() == null) {
        throw new IOException("another gateway runs in " + slot.path());
      }
      boolean standsIn = SiteConfig.load(files.slurmConf()).usesAuthSlurm();
      try (Closeable unused = standsIn ? MungedStandIn.open(slot) : () -> {};
          Gateway gateway =
              start(standsIn ? files.withMungeKey(slot.mungeKey()) : files, pmixVersion)) {
        slot.announce(gateway.address().getPort());
        serve(gateway);
        slot.withdraw();
        gateway.stop(DRAIN);
        gateway.awaitEnd();
      }
    }
  }

  private Gateway start(SiteFiles site, @Nullable Integer pmixVersion)
      throws IOException, InterruptedException {
    int port =
        IntStream.concat(
                slot.lastPort().stream().mapToInt(Integer::intValue),
                ThreadLocalRandom.current().ints(PORT_TRIES, FIRST_PORT, FIRST_PORT + PORTS))
            .filter(each -> isFree(each) && isFree(NodeAliases.port(each)))
            .findFirst()
            .orElseThrow(
                () ->
                    new IOException(
                        "no port from %d to %d is free".formatted(FIRST_PORT, FIRST_PORT + PORTS)));
    return Gateway.start(
        new Settings(
            site,
            new HostPort("127.0.0.1", port),
            ServiceManager.NONE,
            new StateDirectory(slot.path(), true),
            false,
            Duration.ZERO,
            null,
            pmixVersion,
            Limits.PERSONAL,
            0));
  }

  private static boolean isFree(int port) {
    try {
      new ServerSocket(port).close();
      return true;
    } catch (IOException taken) {
      return false;
    }
  }

  private void serve(Gateway gateway) throws IOException, InterruptedException {
    File conf = requireNonNull(files.slurmConf()).toFile();
    long read = conf.lastModified();
    long requests = 0;
    List<String> otherNodes = null;
    long lastBusy = System.nanoTime();
    while (!stopped.await(LOOK_MILLIS, TimeUnit.MILLISECONDS) && Files.isDirectory(slot.path())) {
      if (conf.lastModified() != read) {
        read = conf.lastModified();
        gateway.reload();
      }
      // By the first look, the command that started it has asked for them.
      List<String> known = gateway.otherNodes();
      if (otherNodes != null && !otherNodes.equals(known)) {
        RunFiles.forgetWays(requireNonNull(slot.path().getParent()));
      }
      otherNodes = known;
      boolean hasOutlivedItsTask = task.filter(process -> !process.isAlive()).isPresent();
      if (slot.hasUsers() || gateway.carriesCommands() || gateway.servedRequests() != requests) {
        requests = gateway.servedRequests();
        lastBusy = System.nanoTime();
      } else if (hasOutlivedItsTask || System.nanoTime() - lastBusy >= idle.toNanos()) {
        slot.withdraw();
        if (!slot.hasUsers()) {
          LOG.info("ending, as no command needs it");
          return;
        }
        slot.announce(gateway.address().getPort());
      }
    }
  }
}
