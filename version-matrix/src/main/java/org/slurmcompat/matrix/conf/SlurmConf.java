package org.slurmcompat.matrix.conf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.slurmcompat.matrix.Release;

/**
 * A slurm.conf, or another file of its syntax, with the files that it includes, as entries in the
 * order Slurm meets them.
 */
public final class SlurmConf {
  private static final List<String> USUAL_PLACES =
      List.of(
          "/etc/slurm/slurm.conf",
          "/etc/slurm-llnl/slurm.conf",
          "/run/slurm/conf/slurm.conf",
          "/usr/local/etc/slurm.conf");

  /** A line that Slurm refuses for its form. */
  public record Slip(Place place, String key, String message) {}

  private final Path file;
  private final List<Entry> entries;
  private final List<Slip> slips;
  private final List<Path> files;

  /** A site may have a line for each of 65,000 nodes, and rules look up keys for each line. */
  private final Map<String, List<Entry>> byKey = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  public SlurmConf(Path file, List<Entry> entries, List<Slip> slips, List<Path> files) {
    this.file = file;
    this.entries = List.copyOf(entries);
    this.slips = List.copyOf(slips);
    this.files = List.copyOf(files);
    entries.forEach(it -> byKey.computeIfAbsent(it.key(), first -> new ArrayList<>()).add(it));
    byKey.replaceAll((key, its) -> List.copyOf(its));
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

  public Path file() {
    return file;
  }

  public List<Entry> entries() {
    return entries;
  }

  /** What has a plain meaning, and was read so, but makes Slurm itself give up. */
  public List<Slip> slips() {
    return slips;
  }

  /** All files that were read. */
  public List<Path> files() {
    return files;
  }

  /** The entry that counts for a key, which is the last. */
  public Optional<Entry> entry(String key) {
    List<Entry> all = all(key);
    return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
  }

  /** Every entry of a key that may repeat, such as NodeName. */
  public List<Entry> all(String key) {
    return byKey.getOrDefault(key, List.of());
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
