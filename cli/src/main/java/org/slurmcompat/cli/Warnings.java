package org.slurmcompat.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ClientPlugins;
import org.slurmcompat.matrix.conf.SiteConfig;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.sites.SiteFeatures;

/**
 * Tells whoever sets a client up what it will lack. libexec/enter knows these lines by their start.
 */
final class Warnings {
  private Warnings() {}

  static void ofClient(SiteConfig site, Release release, ClientPlugins plugins, PrintWriter err) {
    print(
        Stream.concat(
                SiteFeatures.check(site.conf(), List.of(release)).stream()
                    .filter(finding -> finding.severity() != Severity.NOTE)
                    .map(Finding::message),
                plugins.lacking().stream().map(lack -> lack.notice(release)))
            .toList(),
        err);
  }

  static void print(List<String> lines, PrintWriter err) {
    lines.forEach(line -> err.println("compat: warning: " + line));
    err.flush();
  }
}
