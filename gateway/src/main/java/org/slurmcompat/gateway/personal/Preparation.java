package org.slurmcompat.gateway.personal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.ThisProcess;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.gateway.controller.ControllerSearch;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.site.MungedSocket;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.gateway.site.SiteFiles;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.ConfCheck;
import org.slurmcompat.matrix.conf.SiteConfig;
import org.slurmcompat.matrix.conf.SlurmConf;

/**
 * Chooses how a client reaches the cluster, and makes that way ready.
 *
 * @param scope the directory for the way and for any gateway
 * @param user the process that is to become the command
 */
public record Preparation(Product product, Map<String, String> environment, Path scope, long user) {
  private static final Duration LONGEST_START = Duration.ofMinutes(2);

  /** Writes the way under its key. */
  public void prepare(String key, SlurmVersion client, @Nullable Path namedConf)
      throws IOException, InterruptedException {
    Path found = namedConf != null ? namedConf : SlurmConf.locate(environment);
    SiteConfig given = SiteConfig.load(found);
    Path file = (ClientConfig.wrote(found) ? ClientConfig.originOf(found) : found).toAbsolutePath();
    choose(file.equals(found) ? given : SiteConfig.load(file), file, client).write(scope, key);
    RunFiles.removeEndedJobs(environment);
  }

  private Way choose(SiteConfig config, Path file, SlurmVersion version)
      throws IOException, InterruptedException {
    Release client = version.release();
    boolean hasMunge =
        config.authType().equals("auth/munge") || config.authAltTypes().contains("auth/munge");
    if (!hasMunge && SiteGateway.answers()) {
      return throughSite(config, file, client);
    }
    Site site = Site.load(SiteFiles.personal(file, null));
    // This fails with the remedy, where a probe would only find nobody.
    MungedSocket.at(config.mungeSocket()).encode(1, ThisProcess.UID, Credential.ANY, new byte[0]);
    try (Transport transport = new Transport()) {
      Optional<SlurmVersion> cluster =
          ControllerSearch.run(transport, site)
              .thenApply(found -> Optional.of(found.target().version()))
              .exceptionally(down -> Optional.empty())
              .join();
      if (cluster.filter(running -> needsNoGateway(config, version, running)).isPresent()) {
        return Way.direct(file);
      }
      if (SiteGateway.holdsTheKey(transport, site)) {
        return throughSite(config, file, client);
      }
    }
    return throughPersonal(config, file, client);
  }

  /** A client that the controller accepts may still die of the site's file, or load its plugins. */
  private static boolean needsNoGateway(
      SiteConfig config, SlurmVersion client, SlurmVersion cluster) {
    // Up to 22.05 a plugin must be of the client's very maintenance release.
    if (config.conf().value("PluginDir").isPresent()) {
      return client.equals(cluster);
    }
    return client.release() == cluster.release()
        || (cluster.release().accepts(client.release())
            && ConfCheck.forCommands(config.conf(), client.release()).compatible()
            && !loadsSpank(config));
  }

  private static boolean loadsSpank(SiteConfig config) {
    Path stack =
        config
            .conf()
            .value("PlugStackConfig")
            .map(Path::of)
            .orElse(config.conf().file().resolveSibling("plugstack.conf"));
    return stack.toFile().length() > 0;
  }

  private Way throughSite(SiteConfig config, Path file, Release client) throws IOException {
    Path directory = scope.resolve("site-" + RunFiles.digest(file.toString()));
    Path conf =
        write(
            ClientConfig.of(config, client, SiteGateway.ADDRESS),
            directory.resolve(client.toString()),
            file);
    return new Way(Way.Kind.SITE, file, conf, Integer.toString(SiteGateway.ADDRESS.port()), 0);
  }

  private Way throughPersonal(SiteConfig config, Path file, Release client)
      throws IOException, InterruptedException {
    Slot slot = Slot.forSite(scope, file);
    slot.addUser(user);
    Optional<Slot.Running> running = slot.running();
    Slot.Running gateway = running.isPresent() ? running.get() : start(slot, file);
    ClientConfig clientConfig =
        ClientConfig.of(
            config,
            client,
            new HostPort("127.0.0.1", gateway.port()),
            List.of(),
            OptionalLong.of(ThisProcess.UID));
    Path conf = write(clientConfig, slot.path().resolve(client.toString()), file);
    return new Way(Way.Kind.PERSONAL, file, conf, slot.path().toString(), gateway.process().pid());
  }

  private Slot.Running start(Slot slot, Path site) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "setsid", product.libexec("personal").toString(), "--slurm-conf", site.toString()));
    if (RunFiles.isOfJob(scope)) {
      command.addAll(List.of("--task", Long.toString(task().pid())));
    }
    Process process =
        new ProcessBuilder(command)
            .directory(slot.path().toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(slot.log().toFile())
            .start();
    long end = System.nanoTime() + LONGEST_START.toNanos();
    while (true) {
      boolean hasEnded = !process.isAlive();
      Thread.sleep(20);
      Optional<Slot.Running> running = slot.running();
      if (running.isPresent()) {
        return running.get();
      }
      // Another command may have started one in the same moment.
      if ((hasEnded && !slot.isTaken()) || System.nanoTime() - end > 0) {
        List<String> log = Files.readAllLines(slot.log());
        throw new IOException(
            "the personal gateway did not start: %s (see %s)"
                .formatted(
                    log.isEmpty()
                        ? "it said nothing"
                        : log.get(log.size() - 1).replaceFirst("^compat: ", ""),
                    slot.log()));
      }
    }
  }

  /** The process that the node started for the job, which is the first one that is the user's. */
  private ProcessHandle task() {
    ProcessHandle task = ProcessHandle.current();
    for (Optional<ProcessHandle> parent = task.parent();
        parent.isPresent()
            && Slot.isOwnProcess(Long.toString(parent.get().pid()))
            && !isStepDaemon(parent.get());
        parent = task.parent()) {
      task = parent.get();
    }
    return task;
  }

  private static boolean isStepDaemon(ProcessHandle process) {
    return process.info().command().filter(command -> command.endsWith("/slurmstepd")).isPresent();
  }

  /** The file "site" tells a command that runs under this configuration where it came from. */
  private static Path write(ClientConfig config, Path directory, Path site) throws IOException {
    Files.createDirectories(directory);
    RunFiles.replace(directory.resolve("site"), site + "\n");
    for (Map.Entry<String, String> file : config.files().entrySet()) {
      RunFiles.replace(directory.resolve(file.getKey()), file.getValue());
    }
    return directory.resolve(ClientConfig.SLURM_CONF);
  }
}
