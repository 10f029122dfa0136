package org.slurmcompat.gateway.personal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;

/**
 * How one client reaches the cluster, as libexec/enter reads it from a file.
 *
 * @param site the site's slurm.conf; the way is chosen again when that changes
 * @param clientConf the value for SLURM_CONF
 * @param gateway the site gateway's port, or the personal gateway's directory
 * @param pid the personal gateway's
 */
record Way(Kind kind, Path site, Path clientConf, String gateway, long pid) {
  /** How long it may take a client to notice that a site's gateway or the cluster has changed. */
  private static final Duration CHOSEN_FOR = Duration.ofHours(1);

  enum Kind {
    DIRECT,
    SITE,
    PERSONAL
  }

  static Way direct(Path site) {
    return new Way(Kind.DIRECT, site, site, "", 0);
  }

  /**
   * A key is a release, a client's directory and a slurm.conf, with bars between. Any may be empty.
   */
  void write(Path scope, String key) throws IOException {
    // A command that runs under this way knows the site's file, whether its caller named it or not.
    String nestedKey = key.replaceFirst("[^|]*$", Matcher.quoteReplacement(site.toString()));
    List<String> lines =
        List.of(
            key,
            nestedKey,
            kind.name().toLowerCase(Locale.ROOT),
            Long.toString(Instant.now().plus(CHOSEN_FOR).getEpochSecond()),
            site.toString(),
            clientConf.toString(),
            gateway,
            Long.toString(pid));
    if (lines.stream().anyMatch(line -> line.contains("\n"))) {
      throw new IOException(
          "the paths of the commands and of slurm.conf must not hold a line break");
    }
    RunFiles.replace(scope.resolve("way-" + RunFiles.digest(key)), String.join("\n", lines) + "\n");
  }
}
