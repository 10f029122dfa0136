package org.slurmcompat.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.util.ResourceLeakDetector;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.lifecycle.ServiceManager;
import org.slurmcompat.gateway.lifecycle.StateDirectory;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.observe.Status;
import org.slurmcompat.gateway.observe.StatusProtocol;
import org.slurmcompat.gateway.site.SiteFiles;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;

/** A gateway on loopback before a scripted controller, with Netty's leak detection as a check. */
abstract class RunningGateway {
  static final long ALICE = 1001;
  static final long BOB = 1002;
  static final long BACK_OFF = 1804;
  static final Release NEW = Release.V24_11;
  static final Message READ = new Message("REQUEST_PARTITION_INFO", new Struct());
  static final Message CHANGE = new Message("REQUEST_RECONFIGURE", new Struct());

  private static final List<String> LEAKS = new CopyOnWriteArrayList<>();

  @TempDir Path directory;
  TestSite site;
  ScriptedController controller;
  Gateway gateway;

  @BeforeAll
  static void watchForLeaks() {
    assertThat(ResourceLeakDetector.getLevel()).hasToString("PARANOID");
    ByteBufUtil.setLeakListener((type, records) -> LEAKS.add(records));
  }

  @AfterAll
  static void nothingLeaked() {
    System.gc();
    // Netty reports what was collected at its next allocation.
    ByteBufAllocator.DEFAULT.buffer().release();
    assertThat(LEAKS).isEmpty();
  }

  @BeforeEach
  void start() throws Exception {
    site = new TestSite(directory);
    controller = new ScriptedController(site, "127.0.0.1", 0);
    site.configure(controller.port(), "SlurmctldHost=ctl(127.0.0.1)");
    gateway = Gateway.start(settings(directory, null, Limits.DEFAULT));
  }

  @AfterEach
  void stop() throws IOException {
    gateway.close();
    controller.close();
  }

  /** Without a state directory, the gateway picks one that no other has had. */
  Settings settings(Path state, Integer metricsPort, Limits limits) {
    return settings(state, metricsPort, limits, 0);
  }

  Settings settings(Path state, Integer metricsPort, Limits limits, int warmUpRounds) {
    return new Settings(
        new SiteFiles(site.conf, site.keyFile, null),
        new HostPort("127.0.0.1", 0),
        ServiceManager.NONE,
        new StateDirectory(state != null ? state : directory.resolve("picked"), state != null),
        false,
        Duration.ofHours(1),
        metricsPort,
        null,
        limits,
        warmUpRounds);
  }

  /** Those of a gateway that follows the running one, on its port. */
  Settings successor(boolean takesOver, Integer metricsPort) {
    return new Settings(
        new SiteFiles(site.conf, site.keyFile, null),
        new HostPort("127.0.0.1", gateway.address().getPort()),
        ServiceManager.NONE,
        new StateDirectory(directory, true),
        takesOver,
        Duration.ofHours(1),
        metricsPort,
        null,
        Limits.DEFAULT,
        0);
  }

  void restart(Settings settings) throws Exception {
    gateway.close();
    gateway = Gateway.start(settings);
  }

  Socket connect() throws IOException {
    Socket socket = new Socket(gateway.address().getAddress(), gateway.address().getPort());
    socket.setSoTimeout(60_000);
    return socket;
  }

  Socket begin(byte[] bytes) throws IOException {
    Socket socket = connect();
    socket.getOutputStream().write(bytes);
    return socket;
  }

  Frame send(Frame request) throws IOException {
    return finish(begin(request.encode()));
  }

  static Frame finish(Socket socket) throws IOException {
    try (socket) {
      return TestSite.read(socket);
    }
  }

  /** Asks again when it is told to back off, as a command does. */
  Struct ask(long uid, Message message) throws IOException {
    Struct reply = TestSite.decode(send(site.signed(uid, NEW, message))).body();
    return reply.asMap().equals(Map.of("return_code", BACK_OFF)) ? ask(uid, message) : reply;
  }

  Status status() throws IOException {
    return StatusProtocol.ask(new HostPort("127.0.0.1", gateway.address().getPort()));
  }

  static void await(Callable<Boolean> condition) throws Exception {
    long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
    while (!condition.call()) {
      assertThat(end - System.nanoTime()).as("time left").isPositive();
      Thread.sleep(10);
    }
  }
}
