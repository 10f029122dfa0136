package org.slurmcompat.it.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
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
  private static final String NODES_SRUN = "/opt/cluster/bin/srun";
  private static final Pattern CLIENT_IN_JOB = Pattern.compile("--wrap '(.* )?srun ");
  private static final Pattern OPTION =
      Pattern.compile(" (--(?!wrap|multi-prog)[a-z-]+(=[\\w:,]+)?|-[nNcG]\\d[\\d-]*)(?= )");

  /** A piece of text, for the clients that know it. */
  record Part(String text, boolean isOptional, ReleaseSpan clients) {
    static Part fixed(String text) {
      return new Part(text, false, ReleaseSpan.ALL);
    }
  }

  Line(String origin, List<Part> parts) {
    this(origin, parts, ReleaseSpan.ALL, ReleaseSpan.ALL);
  }

  /** A line as somebody wrote it. It can do without its long options and its counts. */
  public static Line of(String origin, String text) {
    List<Part> parts = new ArrayList<>();
    int end = 0;
    for (Matcher option = OPTION.matcher(text); option.find(); end = option.end()) {
      parts.add(Part.fixed(text.substring(end, option.start())));
      parts.add(new Part(option.group(), true, ReleaseSpan.ALL));
    }
    parts.add(Part.fixed(text.substring(end)));
    return new Line(origin, parts);
  }

  public String text() {
    return parts.stream().map(Part::text).collect(Collectors.joining()).strip();
  }

  boolean holds(List<Pattern> patterns) {
    String text = text();
    return patterns.stream().allMatch(pattern -> pattern.matcher(text).find());
  }

  /** Whether it only reads the standing jobs. */
  boolean isListing() {
    return LISTING.matcher(text()).matches();
  }

  /** Whether it acts on jobs that are submitted for it. */
  boolean isChange() {
    return CHANGE.matcher(text()).matches();
  }

  /** Whether its batch job runs the srun that it finds on the user's PATH. */
  boolean runsClientInJob() {
    return CLIENT_IN_JOB.matcher(text()).find();
  }

  /** This line with that srun in place of the node's. */
  Line withClientInJob() {
    return new Line(
        origin,
        parts.stream()
            .map(
                part ->
                    new Part(part.text.replace(NODES_SRUN, "srun"), part.isOptional, part.clients))
            .toList(),
        clients,
        clusters);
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
    return omissions().stream().map(omission -> omission.apply(this)).toList();
  }

  /** What leaves out each optional part, also after another was left out. */
  List<UnaryOperator<Line>> omissions() {
    return IntStream.range(0, parts.size())
        .filter(index -> parts.get(index).isOptional())
        .<UnaryOperator<Line>>mapToObj(index -> line -> line.without(index))
        .toList();
  }

  private Line without(int index) {
    List<Part> rest = new ArrayList<>(parts);
    rest.set(index, Part.fixed(""));
    return new Line(origin, rest);
  }
}
