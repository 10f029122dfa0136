package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Severity;

/**
 * What probing a site's controllers showed.
 *
 * @param version empty if no controller gave it
 * @param isGateway whether the address is a gateway's, which takes clients of every release
 */
record Sighting(Optional<StatedVersion> version, boolean isGateway, List<Finding> findings) {
  /** Credentials live for 300 s by default, so this much still works. */
  private static final long NOTABLE_DRIFT_SECONDS = 60;

  /** Tries the primary, then each backup, as a command does. */
  static Sighting of(List<HostPort> endpoints, ProbeSigner munge, Duration timeout) {
    Map<String, String> down = new LinkedHashMap<>();
    for (HostPort endpoint : endpoints) {
      try {
        return probe(new Prober(endpoint, munge, timeout)).after(down, Severity.WARNING);
      } catch (IOException unreachable) {
        down.put(endpoint.toString(), cause(unreachable));
      } catch (ProbeSigner.Failure failure) {
        return failed(
            Rules.get("live.munge-down").error("munge", String.valueOf(failure.getMessage())));
      }
    }
    return new Sighting(Optional.empty(), false, List.of()).after(down, Severity.ERROR);
  }

  private static Sighting probe(Prober prober) throws IOException, ProbeSigner.Failure {
    Optional<Release> release = prober.newestAnswered();
    if (release.isPresent()) {
      return answered(prober, release.get(), false);
    }
    // A controller hangs up alike on a wrong key and a wrong time; only time yields to a lifetime.
    Prober patient = new Prober(prober.endpoint(), prober.munge().longLived(), prober.timeout());
    release = patient.newestAnswered();
    if (release.isPresent()) {
      return answered(patient, release.get(), !prober.answers(release.get()));
    }
    return failed(
        Rules.get("live.key")
            .error(
                prober.endpoint().toString(),
                "it is up, but rejects this host's credentials in the protocol of every release: the"
                    + " keys differ, unless the clocks are over an hour apart"));
  }

  private static Sighting answered(Prober prober, Release release, boolean clocksTooFarApart)
      throws IOException, ProbeSigner.Failure {
    StatedVersion version =
        prober.version(release).map(StatedVersion::parse).orElse(StatedVersion.of(release));
    boolean isGateway = release == Release.newest() && prober.answers(Release.oldest());
    Optional<Long> lead = prober.clockLead(release);
    List<Finding> findings = new ArrayList<>();
    if (clocksTooFarApart
        || lead.filter(seconds -> Math.abs(seconds) > NOTABLE_DRIFT_SECONDS).isPresent()) {
      String drift =
          lead.map(
                  s ->
                      "its clock is %d s %s this host's"
                          .formatted(Math.abs(s), s > 0 ? "ahead of" : "behind"))
              .orElse("its clock differs from this host's");
      findings.add(
          Rules.get("live.clock")
              .finding(
                  clocksTooFarApart ? Severity.ERROR : Severity.WARNING,
                  prober.endpoint().toString(),
                  drift
                      + (clocksTooFarApart
                          ? ", more than a credential lives; the key is right"
                          : "")));
    }
    return new Sighting(Optional.of(version), isGateway, findings);
  }

  static Sighting failed(Finding finding) {
    return new Sighting(Optional.empty(), false, List.of(finding));
  }

  /** Whether it has an error under this rule. */
  boolean shows(String rule) {
    return findings.stream()
        .anyMatch(one -> one.severity() == Severity.ERROR && one.rule().id().equals(rule));
  }

  private Sighting after(Map<String, String> down, Severity severity) {
    List<Finding> all = new ArrayList<>();
    down.forEach(
        (where, why) -> all.add(Rules.get("live.controller-down").finding(severity, where, why)));
    all.addAll(findings);
    return new Sighting(version, isGateway, all);
  }

  private static String cause(IOException failure) {
    return failure instanceof UnknownHostException
        ? "the name does not resolve"
        : String.valueOf(failure.getMessage());
  }
}
