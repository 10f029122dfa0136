package org.slurmcompat.matrix.conf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * A slurm.conf, or another file of its syntax, with the files that it includes, as entries in the
 * order Slurm meets them.
 *
 * @param slips what has a plain meaning, and was read so, but makes Slurm itself give up
 * @param files all that were read
 */
public record SlurmConf(Path file, List<Entry> entries, List<Slip> slips, List<Path> files) {
  private static final List<String> USUAL_PLACES =
      List.of(
          "/etc/slurm/slurm.conf",
          "/etc/slurm-llnl/slurm.conf",
          "/run/slurm/conf/slurm.conf",
          "/usr/local/etc/slurm.conf");

  /** A line that Slurm refuses for its form. */
  public record Slip(Place place, String key, String message) {}

  public SlurmConf {
    entries = List.copyOf(entries);
    slips = List.copyOf(slips);
    files = List.copyOf(files);
  }

  /**
   * Reads a file.
   *
   * @throws IllegalArgumentException with file, line and cause, if a line has no meaning
   */
  public static SlurmConf read(Path file) throws IOException {
    return read(file, Path.of("/"));
  }

  /** Reads a file of an unpacked image, whose absolute includes start at {@code root}. */
  public static SlurmConf read(Path file, Path root) throws IOException {
    return new ConfReader(ConfFile.SLURM, file, ConfRoot.at(root), null).read();
  }

  /** Reads any file but plugstack.conf as one release does. A line without meaning is a slip. */
  public static SlurmConf asReadBy(Release release, ConfFile kind, Path file, ConfRoot root)
      throws IOException {
    try {
      return new ConfReader(kind, file, root, release).read();
    } catch (IllegalArgumentException noText) {
      throw new IOException(noText.getMessage(), noText);
    }
  }

  /** Finds the site's file: the one that SLURM_CONF names, or else the first in a usual place. */
  public static Path locate(Map<String, String> environment) throws NoSuchFileException {
    String named = environment.getOrDefault("SLURM_CONF", "");
    if (!named.isEmpty()) {
      return Path.of(named);
    }
    for (String place : USUAL_PLACES) {
      if (Files.exists(Path.of(place))) {
        return Path.of(place);
      }
    }
    throw new NoSuchFileException(
        "no slurm.conf at %s; name it with --slurm-conf or SLURM_CONF"
            .formatted(String.join(", ", USUAL_PLACES)));
  }

  /** The entry that counts for a key, which is the last. */
  public Optional<Entry> entry(String key) {
    return entries.stream().filter(entry -> entry.is(key)).reduce((first, last) -> last);
  }

  /** Every entry of a key that may repeat, such as NodeName. */
  public List<Entry> all(String key) {
    return entries.stream().filter(entry -> entry.is(key)).toList();
  }

  public Optional<String> value(String key) {
    return entry(key).map(Entry::value);
  }

  /** A comma-separated value; empty if the key is absent. */
  public List<String> items(String key) {
    return entry(key).map(Entry::items).orElse(List.of());
  }

  /** Whether a comma-separated value holds an item, in any letter case. */
  public boolean hasItem(String key, String item) {
    return items(key).stream().anyMatch(item::equalsIgnoreCase);
  }

  /** What follows {@code name=} in a value such as {@code socket=/run/m,ttl=60}. */
  public Optional<String> option(String key, String name) {
    String prefix = name + "=";
    return items(key).stream()
        .filter(item -> item.regionMatches(true, 0, prefix, 0, prefix.length()))
        .map(item -> item.substring(prefix.length()))
        .findFirst();
  }
}
