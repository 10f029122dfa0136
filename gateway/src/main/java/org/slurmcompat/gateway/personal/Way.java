package org.slurmcompat.gateway.personal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.stream.Stream;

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
   * A key is a release, a client's directory, a directory of plugstacks and a slurm.conf, with bars
   * between. Any may be empty.
   *
   * @param sources the way ends when one of these changes, appears or goes
   */
  void write(Path scope, String key, List<Path> sources) throws IOException {
    // A command that runs under this way knows the site's file, whether its caller named it or not.
    String nestedKey = key.replaceFirst("[^|]*$", Matcher.quoteReplacement(site.toString()));
    List<String> lines =
        new ArrayList<>(
            List.of(
                key,
                nestedKey,
                kind.name().toLowerCase(Locale.ROOT),
                Long.toString(Instant.now().plus(CHOSEN_FOR).getEpochSecond()),
                site.toString(),
                clientConf.toString(),
                gateway,
                Long.toString(pid)));
    sources.forEach(file -> lines.add((Files.exists(file) ? "+" : "-") + file));
    if (lines.stream().anyMatch(line -> line.contains("\n"))) {
      throw new IOException(
          "the paths of the commands and of slurm.conf must not hold a line break");
    }
    Path way = scope.resolve("way-" + RunFiles.digest(key));
    RunFiles.replace(way, String.join("\n", lines) + "\n");
    // A file server's clock may be ahead, and the way must not be stale at birth.
    long newest =
        Stream.concat(Stream.of(site), sources.stream())
            .mapToLong(file -> file.toFile().lastModified())
            .max()
            .orElseThrow();
    if (newest >= way.toFile().lastModified()) {
      Files.setLastModifiedTime(way, FileTime.fromMillis(newest + 1));
    }
  }
}
