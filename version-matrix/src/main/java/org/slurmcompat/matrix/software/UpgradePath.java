package org.slurmcompat.matrix.software;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.slurmcompat.matrix.Release;

/**
 * The fewest releases that a cluster has to run on its way to a newer one.
 *
 * @param releases the start, the stops and the end
 */
public record UpgradePath(List<Release> releases) {
  public UpgradePath {
    releases = List.copyOf(releases);
  }

  public static UpgradePath between(Release from, Release to) {
    if (to.isBefore(from)) {
      throw new IllegalArgumentException("no upgrade leads from %s to %s".formatted(from, to));
    }
    List<Release> releases = new ArrayList<>(List.of(from));
    for (Release at = from; at != to; releases.add(at)) {
      at = to.accepts(at) ? to : Windows.newestAccepting(at);
    }
    return new UpgradePath(releases);
  }

  /** The releases between the start and the end. */
  public List<Release> stops() {
    return releases.subList(1, Math.max(1, releases.size() - 1));
  }

  @Override
  public String toString() {
    return releases.stream().map(Release::toString).collect(Collectors.joining(" -> "));
  }
}
