package org.slurmcompat.it.lab;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a cluster differs from the default one. Equal specs share a cluster. */
public record Spec(Set<Feature> features, List<Line> lines) {
  public static final Spec DEFAULT = new Spec(Set.of(), List.of());
  public static final Spec ACCOUNTING = DEFAULT.with(Feature.ACCOUNTING);

  /** Variations that take more than a line of configuration. */
  public enum Feature {
    /** slurmdbd, MariaDB, enforced associations and multifactor priority. */
    ACCOUNTING,
    /** A second slurmctld, on the host {@code backup}. */
    BACKUP,
    /** The controllers' names resolve to IPv6 addresses alone. */
    IPV6,
    /** A third node, and on every node 16 simulated CPUs to which tasks are bound. */
    BINDING,
    /** Clients and the gateway see each other's processes, as they do outside containers. */
    SHARED_PROCESSES,
    /** Only for {@link Cluster#startFar}. */
    FAR
  }

  /** A line of a file in /etc/slurm. */
  public record Line(String file, String text) {}

  public Spec with(Feature feature) {
    Set<Feature> more = EnumSet.of(feature);
    more.addAll(features);
    return new Spec(Set.copyOf(more), lines);
  }

  /**
   * Adds lines to slurm.conf. Each replaces the line with its key, or for nodes, partitions and
   * switches the one with its key and name. {@code Key=} only removes.
   */
  public Spec with(String... slurmConfLines) {
    return withIn("slurm.conf", slurmConfLines);
  }

  /** The same for any file of /etc/slurm, which is created if need be. */
  public Spec withIn(String file, String... texts) {
    Stream<Line> added = Stream.of(texts).map(text -> new Line(file, text));
    return new Spec(features, Stream.concat(lines.stream(), added).toList());
  }

  public Spec without(Feature feature) {
    return new Spec(
        features.stream().filter(each -> each != feature).collect(Collectors.toUnmodifiableSet()),
        lines);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }
}
