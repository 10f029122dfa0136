package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.Controller;
import org.slurmcompat.matrix.conf.SiteConfig;
import org.slurmcompat.matrix.conf.SlurmConf;

/**
 * Where a host's commands get their configuration, and whom they then call.
 *
 * @param site empty for configless commands, which fetch it from the controller
 * @param programs runs a command under that configuration
 */
record LoginNode(
    String source, Optional<SiteConfig> site, List<HostPort> controllers, Programs programs) {
  private static final String DEFAULT_PORT = ":6817";

  /** Follows Slurm's order: a file beats SLURM_CONF_SERVER. */
  static LoginNode find(Programs programs, @Nullable Path named, List<Client> clients)
      throws IOException {
    Map<String, String> environment = programs.environment();
    if (named != null) {
      return ofFile(named, programs);
    }
    Wrapping first = clients.get(0).wrapping();
    if (first.isWrapped()) {
      // A wrapper starts from the site's file, even under a configuration of ours.
      LoginNode node =
          ofFile(
              first.slurmConf().isPresent()
                  ? first.slurmConf().get()
                  : SlurmConf.locate(environment),
              programs);
      return node.behindGateway().orElse(node);
    }
    // A Slurm with a prefix of its own is by default built to read PREFIX/etc.
    Path besideCommands =
        clients.get(0).program().toRealPath().resolveSibling("../etc/slurm.conf").normalize();
    if (environment.getOrDefault("SLURM_CONF", "").isEmpty() && Files.exists(besideCommands)) {
      return ofFile(besideCommands, programs);
    }
    try {
      return ofFile(SlurmConf.locate(environment), programs);
    } catch (NoSuchFileException none) {
      String server = environment.getOrDefault("SLURM_CONF_SERVER", "");
      if (server.isEmpty()) {
        throw none;
      }
      HostPort endpoint =
          HostPort.parse(server.matches(".*:\\d+") ? server : server + DEFAULT_PORT);
      return new LoginNode(
          "SLURM_CONF_SERVER=" + server, Optional.empty(), List.of(endpoint), programs);
    }
  }

  /** The host under the site's own file, if this configuration is one that compat made from it. */
  Optional<LoginNode> behindGateway() throws IOException {
    if (site.isEmpty() || !ClientConfig.wrote(Path.of(source))) {
      return Optional.empty();
    }
    Path origin = ClientConfig.originOf(Path.of(source));
    return Files.isReadable(origin) ? Optional.of(ofFile(origin, programs)) : Optional.empty();
  }

  /** Empty where a probe cannot be signed as the commands sign. */
  Optional<ProbeSigner> munge() {
    if (site.filter(conf -> conf.usesTls() || !conf.authType().equals("auth/munge")).isPresent()) {
      return Optional.empty();
    }
    long lifetime =
        site.flatMap(conf -> conf.authInfo("ttl"))
            .filter(seconds -> seconds.matches("\\d{1,9}"))
            .map(Long::parseLong)
            .orElse(0L);
    return Optional.of(new ProbeSigner(site.flatMap(SiteConfig::mungeSocket), lifetime));
  }

  private static LoginNode ofFile(Path file, Programs programs) throws IOException {
    SiteConfig site = SiteConfig.load(file);
    return new LoginNode(
        file.toString(),
        Optional.of(site),
        site.controllersToTry().stream().map(Controller::endpoint).toList(),
        programs.with("SLURM_CONF", file.toAbsolutePath().toString()));
  }
}
