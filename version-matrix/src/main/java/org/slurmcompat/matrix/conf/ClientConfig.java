package org.slurmcompat.matrix.conf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;

/**
 * The configuration under which clients of one release reach a site through the gateway.
 *
 * @param files the content of each file by its name, slurm.conf first
 */
public record ClientConfig(Map<String, String> files) {
  public static final String SLURM_CONF = "slurm.conf";

  public ClientConfig {
    files = Collections.unmodifiableMap(new LinkedHashMap<>(files));
  }

  /**
   * Derives the configuration from the site's.
   *
   * @throws IllegalArgumentException if no client of that release can work at this site
   */
  public static ClientConfig of(SiteConfig site, Release release, HostPort gateway)
      throws IOException {
    return of(
        site,
        new ClientSetup(release, gateway, ClientPlugins.of(site.conf(), release, null), List.of()));
  }

  /** The same, in full. */
  public static ClientConfig of(SiteConfig site, ClientSetup setup) throws IOException {
    ClientReads reads = new ClientReads(setup.release());
    Selection selection = new Selection(site.conf(), reads);
    Map<String, String> others =
        new ClientFiles(site.conf(), reads, selection).gather(setup.plugins());
    Map<String, String> files = new LinkedHashMap<>();
    files.put(SLURM_CONF, new ClientSettings(site, reads, setup, selection).render());
    files.putAll(others);
    return new ClientConfig(files);
  }

  /** Whether a file is one of ours, and so names a gateway in place of a controller. */
  public static boolean wrote(Path file) throws IOException {
    byte[] mark = ("# " + ClientSettings.MARK).getBytes(UTF_8);
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(mark.length), mark);
    }
  }

  /** The site's file from which one of ours was derived. */
  public static Path originOf(Path file) throws IOException {
    return Path.of(
        Files.readAllLines(file).get(0).replaceFirst("^.*? commands, from (.*)\\.$", "$1"));
  }

  public String slurmConf() {
    return Objects.requireNonNull(files.get(SLURM_CONF));
  }

  /** Writes every file into a directory, and returns the value for SLURM_CONF. */
  public Path writeInto(Path directory) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(directory.resolve(file.getKey()), file.getValue());
    }
    return directory.resolve(SLURM_CONF);
  }
}
