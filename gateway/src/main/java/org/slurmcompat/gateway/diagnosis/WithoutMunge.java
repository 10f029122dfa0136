package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.codecs.auth.ThisProcess;
import org.slurmcompat.gateway.controller.ControllerSearch;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.site.SackSocket;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.gateway.site.SiteFiles;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.SiteConfig;
import org.slurmcompat.matrix.rules.Rules;

/** Sights a controller where munged cannot sign for us. */
final class WithoutMunge {
  private static final Pattern REPORTED_VERSION = Pattern.compile("SLURM_VERSION\\s*=\\s*(\\S+)");

  private WithoutMunge() {}

  static Sighting sight(LoginNode node, Optional<Client> scontrol) throws IOException {
    Optional<Site> signing = node.site().flatMap(WithoutMunge::underAuthSlurm);
    return signing.isPresent()
        ? probe(signing.get(), node.programs().timeout())
        : ask(node, scontrol);
  }

  /** sackd has the key that the commands use. Where none runs, slurm.key may be ours to read. */
  private static Optional<Site> underAuthSlurm(SiteConfig config) {
    if (config.usesTls() || !config.usesAuthSlurm()) {
      return Optional.empty();
    }
    Path file = config.conf().file();
    try {
      return Optional.of(
          Site.load(
              hasSackd(config) ? SiteFiles.personal(file, null) : new SiteFiles(file, null, null)));
    } catch (IOException notOursToRead) {
      return Optional.empty();
    }
  }

  private static boolean hasSackd(SiteConfig config) {
    try {
      return !SackSocket.of(config, System.getenv()).create(ThisProcess.UID, new byte[0]).isEmpty();
    } catch (IOException none) {
      return false;
    }
  }

  /** The gateway's own probe. */
  private static Sighting probe(Site site, Duration timeout) throws IOException {
    Site bounded =
        new Site(
            site.config(),
            site.policy(),
            site.authenticator(),
            site.acceptsTokens(),
            site.hasSpankPlugins(),
            timeout,
            null);
    try (Transport transport = new Transport()) {
      SlurmVersion version = ControllerSearch.run(transport, bounded).join().target().version();
      return new Sighting(Optional.of(StatedVersion.of(version)), false, List.of());
    } catch (CompletionException thrown) {
      String cause = String.valueOf(Futures.cause(thrown).getMessage());
      return Sighting.failed(
          Failure.is(thrown, Failure.Kind.REJECTED)
              ? Rules.get("live.key")
                  .error("slurmctld", cause)
                  .withRemedy(
                      "Copy the controller's slurm.key to this host, and compare date -u on both.")
              : Rules.get("live.controller-down").error("slurmctld", cause));
    }
  }

  /** Only the commands can sign, and their failure does not show its cause. */
  private static Sighting ask(LoginNode node, Optional<Client> found) throws IOException {
    String limit = "a probe needs munged, sackd or a readable slurm.key, and no TLS; ";
    Client scontrol =
        found.orElseThrow(() -> new IOException(limit + "nor is there an scontrol to ask"));
    Programs.Output output = node.programs().run(scontrol.program(), "show", "config");
    Matcher version = REPORTED_VERSION.matcher(output.text());
    if (!version.find()) {
      throw new IOException(
          "%sscontrol fails (%s). Name the versions with --client and --controller"
              .formatted(limit, output.firstLine()));
    }
    StatedVersion controller = StatedVersion.parse(version.group(1));
    boolean translated =
        scontrol.version().filter(own -> !controller.release().accepts(own.release())).isPresent();
    return new Sighting(Optional.of(controller), translated, List.of());
  }
}
