package org.slurmcompat.gateway.personal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.ThisProcess;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.gateway.clusters.OtherNodes;
import org.slurmcompat.gateway.controller.ControllerSearch;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.site.MungedSocket;
import org.slurmcompat.gateway.site.SackSocket;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.gateway.site.SiteFiles;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.ClientPlugins;
import org.slurmcompat.matrix.conf.ClientSetup;
import org.slurmcompat.matrix.conf.ConfCheck;
import org.slurmcompat.matrix.conf.SiteConfig;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.sites.SiteFeatures;

/**
 * Chooses how a client reaches the cluster, and makes that way ready.
 *
 * @param scope the directory for the way and for any gateway
 * @param user the process that is to become the command
 * @param isOwnGatewayLikely whether to start a personal gateway before it is known to be needed
 */
public record Preparation(
    Product product,
    Map<String, String> environment,
    Path scope,
    long user,
    boolean isOwnGatewayLikely) {

  /** Asks the client about itself, which takes a process for each question. */
  public interface Client {
    SlurmVersion version() throws IOException;

    /** Whether a client of a release that has auth/slurm was built without it. */
    boolean lacksAuthSlurm(Release release) throws IOException;
  }

  /** A client at its site. */
  private record Case(SiteConfig config, Path file, SlurmVersion client, boolean knowsOnlyMunge) {
    Release release() {
      return client.release();
    }
  }

  /** Writes the way under its key, and returns what the user will lack on it, a line each. */
  public List<String> prepare(String key, Client client, @Nullable Path namedConf)
      throws IOException, InterruptedException {
    Path found = namedConf != null ? namedConf : SlurmConf.locate(environment);
    boolean isDerived =
        Files.isRegularFile(found) && Files.isReadable(found) && ClientConfig.wrote(found);
    Path file = (isDerived ? ClientConfig.originOf(found) : found).toAbsolutePath();
    try (OwnGateway gateway = new OwnGateway(product, scope, file, user)) {
      if (isOwnGatewayLikely && !SiteGateway.listens()) {
        gateway.start();
      }
      SlurmVersion version = client.version();
      SiteConfig config = SiteConfig.load(file);
      boolean knowsOnlyMunge =
          config.usesAuthSlurm()
              && (version.release().isBefore(Release.V23_11)
                  || client.lacksAuthSlurm(version.release()));
      List<String> notices = choose(key, new Case(config, file, version, knowsOnlyMunge), gateway);
      RunFiles.removeEndedJobs(environment);
      return notices;
    }
  }

  private List<String> choose(String key, Case asked, OwnGateway gateway)
      throws IOException, InterruptedException {
    SiteConfig config = asked.config;
    Site site = Site.load(SiteFiles.personal(asked.file, null));
    requireSigner(config);
    try (Transport transport = new Transport()) {
      Optional<SlurmVersion> cluster =
          ControllerSearch.run(transport, site)
              .thenApply(found -> Optional.of(found.target().version()))
              .exceptionally(down -> Optional.empty())
              .join();
      ClientPlugins plugins =
          ClientPlugins.of(
              config.conf(),
              asked.release(),
              ClientPlugins.directoryIn(environment),
              cluster.filter(running -> running.release() == asked.release()).isPresent());
      if (cluster.filter(running -> needsNoGateway(asked, plugins, running)).isPresent()) {
        Way.direct(asked.file).write(scope, key, plugins.sources());
        return List.of();
      }
      // No gateway gets past TLS, and the client may well do so by itself.
      if (cluster.isEmpty() && config.usesTls()) {
        Way.direct(asked.file).write(scope, key, List.of());
        return SiteFeatures.refusals(config.conf(), true);
      }
      boolean takesSites = !asked.knowsOnlyMunge && SiteGateway.holdsTheKey(transport, site);
      Way way =
          takesSites
              ? throughSite(asked, plugins)
              : throughPersonal(asked, plugins, gateway.serving());
      way.write(scope, key, plugins.sources());
      return Stream.concat(
              SiteFeatures.refusals(config.conf(), true).stream(),
              plugins.lacking().stream()
                  .filter(ClientPlugins.Lack::required)
                  .map(lack -> lack.notice(asked.release())))
          .toList();
    }
  }

  /** This fails with the remedy, where a probe would only find nobody. */
  private void requireSigner(SiteConfig config) throws IOException {
    if (config.usesAuthSlurm()) {
      SackSocket.of(config, environment).create(ThisProcess.UID, new byte[0]);
    } else {
      MungedSocket.at(config.mungeSocket()).encode(1, ThisProcess.UID, Credential.ANY, new byte[0]);
    }
  }

  /** A client that the controller accepts may still die of the site's file, or load its plugins. */
  private static boolean needsNoGateway(Case asked, ClientPlugins plugins, SlurmVersion cluster) {
    // Up to 22.05 a plugin must be of the client's very maintenance release.
    if (asked.config.conf().value("PluginDir").isPresent()) {
      return asked.client.equals(cluster);
    }
    return !asked.knowsOnlyMunge
        && (asked.release() == cluster.release()
            || (cluster.release().accepts(asked.release())
                && ConfCheck.forCommands(asked.config.conf(), asked.release()).compatible()
                && plugins.isEmpty()
                && !mayMeetNewerDaemons(asked.config)));
  }

  /**
   * slurmdbd, or a cluster that it names, may be too new for a client that the controller accepts.
   * A gateway is no help with that where it refuses what the site uses.
   */
  private static boolean mayMeetNewerDaemons(SiteConfig config) {
    return config.accounting().isPresent() && SiteFeatures.refusals(config.conf(), true).isEmpty();
  }

  private Way throughSite(Case asked, ClientPlugins plugins) throws IOException {
    Path directory = scope.resolve("site-" + RunFiles.digest(asked.file.toString()));
    List<String> others = OtherNodes.askedOf(SiteGateway.ADDRESS, asked.config, asked.release());
    Path conf =
        write(
            asked,
            new ClientSetup(asked.release(), SiteGateway.ADDRESS, plugins, others),
            directory);
    return new Way(
        Way.Kind.SITE, asked.file, conf, Integer.toString(SiteGateway.ADDRESS.port()), 0);
  }

  private static Way throughPersonal(Case asked, ClientPlugins plugins, Slot.Running gateway)
      throws IOException {
    Slot slot = gateway.slot();
    HostPort address = new HostPort("127.0.0.1", gateway.port());
    ClientSetup setup =
        new ClientSetup(
            asked.release(),
            address,
            plugins,
            OtherNodes.askedOf(address, asked.config, asked.release()),
            OptionalLong.of(ThisProcess.UID),
            asked.knowsOnlyMunge ? Optional.of(slot.mungeSocket()) : Optional.empty());
    return new Way(
        Way.Kind.PERSONAL,
        asked.file,
        write(asked, setup, slot.path()),
        slot.path().toString(),
        gateway.process().pid());
  }

  /** The file "site" tells a command that runs under this configuration where it came from. */
  private static Path write(Case asked, ClientSetup setup, Path parent) throws IOException {
    ClientConfig config = ClientConfig.of(asked.config, setup);
    // Two clients of one release may differ in these.
    String variant =
        setup.plugins().stack().map(stack -> "-" + RunFiles.digest(stack.toString())).orElse("")
            + (asked.knowsOnlyMunge ? "-munge" : "");
    Path directory = Files.createDirectories(parent.resolve(asked.release() + variant));
    RunFiles.replace(directory.resolve("site"), asked.file + "\n");
    for (Map.Entry<String, String> file : config.files().entrySet()) {
      RunFiles.replace(directory.resolve(file.getKey()), file.getValue());
    }
    return directory.resolve(ClientConfig.SLURM_CONF);
  }
}
