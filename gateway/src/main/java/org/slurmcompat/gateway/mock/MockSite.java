package org.slurmcompat.gateway.mock;

import io.netty.channel.Channel;
import io.netty.util.NetUtil;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.auth.ReplayCache;
import org.slurmcompat.codecs.auth.ThisProcess;
import org.slurmcompat.gateway.Settings;
import org.slurmcompat.gateway.controller.Query;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.lifecycle.ServiceManager;
import org.slurmcompat.gateway.lifecycle.StateDirectory;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Connections;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.net.Port;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.observe.Health;
import org.slurmcompat.gateway.observe.RefusalLog;
import org.slurmcompat.gateway.observe.Usage;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Door;
import org.slurmcompat.gateway.pipeline.Pipeline;
import org.slurmcompat.gateway.pipeline.Refusals;
import org.slurmcompat.gateway.site.PrivateFolder;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.gateway.site.SiteFiles;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * A slurm.conf, a random key, a controller on a free port of the loopback device, and commands. It
 * has nothing of the real site's, so nothing signed here is worth anything there.
 */
public final class MockSite implements Closeable {
  /** For when the real cluster's is not known. Older and newer clients need translation on it. */
  public static final SlurmVersion SOME_VERSION = SlurmVersion.parse("22.05.0");

  private static final int KEY_BYTES = 32;

  private final Transport transport;
  private final SlurmVersion version;
  private final List<Dialogue> dialogues;
  private final Path directory;
  private final Port controller;
  private final Site site;
  private final Core core;

  /** Its files are in a new private directory in {@code parent}, until it is closed. */
  public MockSite(Transport transport, SlurmVersion version, Path parent) throws IOException {
    this.transport = transport;
    this.version = version;
    directory = Files.createTempDirectory(parent, ".warm-up");
    dialogues = Dialogue.ofCommands();
    Door door = new MockController(version, dialogues);
    controller = transport.bind(anyPort(), channel -> serve(door, channel));
    try {
      writeFiles();
      site = Site.load(files(), newReplayCache());
    } catch (IOException e) {
      close();
      throw e;
    }
    Connections connections = new Connections(Limits.DEFAULT.connections(), Limits.DEFAULT.idle());
    Usage usage = new Usage();
    core =
        new Core(
            () -> site,
            Limits.DEFAULT,
            transport,
            connections,
            connections,
            new Budget(Limits.DEFAULT.bufferedBytes()),
            usage,
            new Refusals(
                new RefusalLog(usage, Clock.systemUTC(), line -> {}),
                new Health(),
                Optional::empty));
    controller.accept();
  }

  public static InetSocketAddress anyPort() {
    return new InetSocketAddress(NetUtil.LOCALHOST4, 0);
  }

  private static ReplayCache newReplayCache() {
    return new ReplayCache(
        Authenticator.DEFAULT_REPLAY_CAPACITY,
        Clock.systemUTC(),
        ReplayCache.Journal.NONE,
        Instant.EPOCH);
  }

  private void writeFiles() throws IOException {
    byte[] secret = new byte[KEY_BYTES];
    new SecureRandom().nextBytes(secret);
    Files.write(key(), secret);
    Files.writeString(
        conf(),
        """
        ClusterName=mock
        SlurmctldHost=mock(127.0.0.1)
        SlurmctldPort=%d
        SlurmUser=%d
        SlurmdUser=0
        MessageTimeout=2
        AuthInfo=socket=%s
        NodeName=n[1-2]
        PartitionName=main Nodes=n[1-2]
        """
            .formatted(controller.address().getPort(), ThisProcess.UID, mungeSocket()));
  }

  private void serve(Door door, Channel channel) {
    core.clients().accept(channel);
    Pipeline.serve(core, core.clients(), door, channel);
  }

  public Path directory() {
    return directory;
  }

  public Path conf() {
    return directory.resolve("slurm.conf");
  }

  public Path key() {
    return directory.resolve("munge.key");
  }

  /** Where slurm.conf says that munged is. None runs there unless the caller starts one. */
  public Path mungeSocket() {
    return directory.resolve("munge");
  }

  public SiteFiles files() {
    return new SiteFiles(conf(), key(), null, null, false, directory);
  }

  /** Those of a gateway to this site, which keeps its state in the site's directory. */
  public Settings settings(HostPort listen, Limits limits, int warmUpRounds) {
    return new Settings(
        files(),
        listen,
        ServiceManager.NONE,
        new StateDirectory(directory, true),
        false,
        Duration.ZERO,
        null,
        null,
        limits,
        warmUpRounds);
  }

  /**
   * Runs each command so many times through a gateway to this site, taking turns among the releases
   * that need translation.
   *
   * @throws IOException if the gateway refuses one
   */
  public void play(InetSocketAddress gateway, int rounds) throws IOException {
    List<Release> clients =
        Stream.of(Release.values()).filter(each -> !version.release().accepts(each)).toList();
    for (int round = 0; round < rounds; round++) {
      Release client = clients.get(clients.size() - 1 - round % clients.size());
      Target target = new Target(gateway, new SlurmVersion(client, 0));
      for (Dialogue dialogue : dialogues) {
        Answer answer = Query.own(transport, site, target).ask(dialogue.request()).join();
        if (!answer.type().equals(dialogue.reply().type())) {
          throw new IOException(
              "%s of Slurm %s got %s"
                  .formatted(
                      dialogue.request().type(), client, answer.message().join().body().asMap()));
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    controller.close();
    PrivateFolder.delete(directory);
  }
}
