package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.util.Optional;
import org.slurmcompat.matrix.rules.Finding;

/**
 * Chooses how to sight a host's controller, and takes a second look where the first may mislead.
 */
final class Lookout {
  private Lookout() {}

  static Sighting sight(LoginNode node, Optional<Client> scontrol) throws IOException {
    Optional<ProbeSigner> munge = node.munge();
    if (munge.isEmpty()) {
      return WithoutMunge.sight(node, scontrol);
    }
    Sighting sighting = probe(node, munge.get());
    if (sighting.shows("live.munge-down")) {
      return munge.get().socket().isEmpty()
          ? askCommands(node, scontrol).orElse(sighting)
          : sighting;
    }
    Optional<LoginNode> site = node.behindGateway().filter(real -> real.munge().isPresent());
    return sighting.version().isEmpty() && site.isPresent()
        ? pastGateway(sighting, site.get(), munge.get())
        : sighting;
  }

  private static Sighting probe(LoginNode node, ProbeSigner munge) {
    return Sighting.of(node.controllers(), munge, node.programs().timeout());
  }

  /** A MUNGE that was built with another prefix has its socket where only its library knows. */
  private static Optional<Sighting> askCommands(LoginNode node, Optional<Client> scontrol) {
    try {
      return Optional.of(WithoutMunge.sight(node, scontrol));
    } catch (IOException theyFailToo) {
      return Optional.empty();
    }
  }

  /** A gateway cannot tell a wrong clock from a wrong key, and may itself be what is missing. */
  private static Sighting pastGateway(Sighting ofGateway, LoginNode site, ProbeSigner munge) {
    Sighting direct = probe(site, munge);
    if (direct.shows("live.key") || direct.shows("live.clock")) {
      // The commands still have a gateway before them, and so no skew.
      return new Sighting(direct.version(), true, direct.findings());
    }
    if (direct.version().isEmpty() || !ofGateway.shows("live.controller-down")) {
      return ofGateway;
    }
    return new Sighting(
        direct.version(), true, ofGateway.findings().stream().map(Lookout::ofGateway).toList());
  }

  private static Finding ofGateway(Finding down) {
    return down.withRemedy(
        "The controller is up, and this address is the gateway's. Start the site's gateway again;"
            + " if it was a personal one, leave this shell and start it anew.");
  }
}
