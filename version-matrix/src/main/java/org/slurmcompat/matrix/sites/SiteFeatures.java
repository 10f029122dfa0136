package org.slurmcompat.matrix.sites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.ClientPlugins;
import org.slurmcompat.matrix.conf.Entry;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.software.SlurmSite;

/** The one table of site features, for the manual, a gateway's start and the checks. */
public final class SiteFeatures {
  private static final List<SiteFeature> ALL = load();

  private SiteFeatures() {}

  /** What the site uses and this kind of gateway refuses, a line each. */
  public static List<String> refusals(SlurmConf conf, boolean isPersonal) {
    return shownIn(conf)
        .filter(feature -> !(isPersonal ? feature.personalGateway() : feature.siteGateway()))
        .map(SiteFeature::refusal)
        .toList();
  }

  /** The same for either gateway and these commands. Where one gateway serves, it is a note. */
  public static List<Finding> check(SlurmConf conf, Collection<Release> clients) {
    return shownIn(conf)
        .filter(
            feature ->
                feature.clients().equals(ReleaseSpan.ALL)
                    || clients.stream().anyMatch(feature.clients()::contains))
        .map(feature -> finding(feature, conf))
        .toList();
  }

  /** The same for named versions, with the SPANK plugins that a client of another release lacks. */
  public static List<Finding> check(SlurmConf conf, SlurmSite versions) {
    Optional<Release> client = versions.client().map(StatedVersion::release);
    List<Finding> findings = new ArrayList<>(check(conf, client.stream().toList()));
    if (client.isPresent()
        && versions.controller().filter(own -> own.release() != client.get()).isPresent()) {
      try {
        ClientPlugins.of(conf, client.get(), ClientPlugins.directoryIn(System.getenv()))
            .lacking()
            .forEach(lack -> findings.add(lack.finding(conf.file().toString(), client.get())));
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }
    return findings;
  }

  /** The table of docs/sites.md. */
  public static String markdown() {
    return ALL.stream()
        .map(
            feature ->
                "| %s | %s | %s | %s |\n"
                    .formatted(
                        feature
                            .page()
                            .map(page -> "[%s](%s)".formatted(feature.name(), page))
                            .orElse(feature.name()),
                        word(feature.siteGateway()),
                        word(feature.personalGateway()),
                        feature.detail()))
        .collect(
            Collectors.joining(
                "",
                "| Feature | The site's gateway | A personal gateway | How, or why not |\n|---|---|---|---|\n",
                ""));
  }

  private static Stream<SiteFeature> shownIn(SlurmConf conf) {
    return ALL.stream().filter(feature -> feature.showsIn(conf));
  }

  private static Finding finding(SiteFeature feature, SlurmConf conf) {
    Entry cause = conf.entry(feature.signs().get(0).key()).orElseThrow();
    boolean hasAWay = feature.siteGateway() || feature.personalGateway();
    Finding finding =
        Rules.get("site.refused")
            .finding(
                hasAWay ? Severity.NOTE : Severity.WARNING,
                cause.place().file().toString(),
                feature.refusal())
            .atLine(cause.place().line())
            .withKey(cause.key());
    return hasAWay ? finding.withRemedy("Use the other kind of gateway.") : finding;
  }

  private static String word(boolean works) {
    return works ? "Works" : "Refused";
  }

  private static List<SiteFeature> load() {
    try (InputStream in =
        requireNonNull(SiteFeatures.class.getResourceAsStream("features.table"))) {
      List<SiteFeature> features = new ArrayList<>();
      for (String paragraph : new String(in.readAllBytes(), UTF_8).split("\n\n", -1)) {
        Properties row = new Properties();
        row.load(new StringReader(paragraph));
        if (!row.isEmpty()) {
          features.add(SiteFeature.of(row));
        }
      }
      return List.copyOf(features);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
