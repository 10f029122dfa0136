package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.ClientPlugins;
import org.slurmcompat.matrix.conf.ClientPlugins.Lack;
import org.slurmcompat.matrix.conf.SiteConfig;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.sites.SiteFeatures;

/** What the site uses, and a host's commands will not get through a gateway. */
final class SiteNeeds {
  private SiteNeeds() {}

  /** The features that a gateway refuses. */
  static List<Finding> features(LoginNode node, Collection<Release> clients) throws IOException {
    return node.behindGateway()
        .orElse(node)
        .site()
        .map(site -> SiteFeatures.check(site.conf(), clients))
        .orElse(List.of());
  }

  /** The SPANK plugins that this command lacks. */
  static List<Finding> plugins(LoginNode node, Client command, Release release, Sighting sighting)
      throws IOException {
    return lacks(node, command, release, sighting).stream()
        .map(lack -> lack.finding(String.valueOf(command.program().getParent()), release))
        .toList();
  }

  private static List<Lack> lacks(
      LoginNode node, Client command, Release release, Sighting sighting) throws IOException {
    if (node.site().isEmpty()) {
      return sighting.isGateway() ? servedTo(release, node) : List.of();
    }
    SiteConfig conf = node.site().get();
    if (ClientConfig.wrote(conf.conf().file())) {
      Optional<SiteConfig> site = node.behindGateway().flatMap(LoginNode::site);
      return site.isPresent()
          ? ClientPlugins.under(site.get().conf(), conf.conf()).lacking()
          : Lack.notedIn(Files.readString(conf.conf().file()));
    }
    if (sighting.version().filter(cluster -> cluster.release() != release).isEmpty()) {
      return List.of();
    }
    Path named = ClientPlugins.directoryIn(node.programs().environment());
    return ClientPlugins.of(
            conf.conf(),
            release,
            named != null ? named : command.wrapping().plugstacks().orElse(null))
        .lacking();
  }

  /**
   * A configless host has no file of the site's, but the gateway notes each lack in what it serves.
   */
  private static List<Lack> servedTo(Release release, LoginNode node) throws IOException {
    if (release.isBefore(Release.V20_02)) {
      return List.of();
    }
    try {
      return new Prober(
              node.controllers().get(0), node.munge().orElseThrow(), node.programs().timeout())
          .configuration(release)
          .map(Lack::notedIn)
          .orElse(List.of());
    } catch (ProbeSigner.Failure reportedBySighting) {
      return List.of();
    }
  }
}
