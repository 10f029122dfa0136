package org.slurmcompat.it.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

/**
 * A command line in parts, some of which it can do without.
 *
 * @param origin where it comes from, such as its seed and number
 * @param clients with {@code clusters}, the pairs on which it runs
 */
public record Line(String origin, List<Part> parts, ReleaseSpan clients, ReleaseSpan clusters) {
  private static final Pattern LISTING = Pattern.compile("(squeue|sinfo|sacct|sacctmgr) .*");
  private static final Pattern CHANGE = Pattern.compile("(scontrol|scancel) .*");

  /** A piece of text, for the clients that know it. */
  record Part(String text, boolean isOptional, ReleaseSpan clients) {
    static Part fixed(String text) {
      return new Part(text, false, ReleaseSpan.ALL);
    }
  }

  Line(String origin, List<Part> parts) {
    this(origin, parts, ReleaseSpan.ALL, ReleaseSpan.ALL);
  }

  /** A line as somebody wrote it, which is not shrunk. */
  public static Line of(String origin, String text) {
    return new Line(origin, List.of(Part.fixed(text)));
  }

  public String text() {
    return parts.stream().map(Part::text).collect(Collectors.joining()).strip();
  }

  /** Whether it only reads the standing jobs. */
  boolean isListing() {
    return LISTING.matcher(text()).matches();
  }

  /** Whether it acts on jobs that are submitted for it. */
  boolean isChange() {
    return CHANGE.matcher(text()).matches();
  }

  Line onlyFor(ReleaseSpan someClients, ReleaseSpan someClusters) {
    return new Line(origin, parts, someClients, someClusters);
  }

  boolean isFor(Release client, Release cluster) {
    return clients.contains(client) && clusters.contains(cluster);
  }

  Line knownTo(Release client) {
    return new Line(
        origin, parts.stream().filter(part -> part.clients().contains(client)).toList());
  }

  /** This line without one optional part, for each that it has. */
  List<Line> shorter() {
    return IntStream.range(0, parts.size())
        .filter(index -> parts.get(index).isOptional())
        .mapToObj(this::without)
        .toList();
  }

  private Line without(int index) {
    List<Part> rest = new ArrayList<>(parts);
    rest.remove(index);
    return new Line(origin, rest);
  }
}
