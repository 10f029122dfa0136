package org.slurmcompat.it.sweep;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.sweep.Judge.Trial;
import org.slurmcompat.matrix.Release;

/** Sweeps one client on one cluster. */
final class PairSweep {
  static final Executor NEW_THREAD = task -> new Thread(task).start();
  private static final int REPEATS = 4;
  private static final int LINES_PER_PROGRESS = 50;

  /** What became of a line. */
  enum Verdict {
    SAME("same"),
    REFUSED("refused with the reason"),
    REJECTED("rejected all three ways in differing words"),
    MIXED("a documented mix of the two releases"),
    EQUIVALENT("as one release runs an equivalent line"),
    AS_WITHOUT_GATEWAY("different without a gateway too"),
    CRASHES("crash the controller without a gateway too"),
    UNSTEADY("different once, and not when repeated"),
    WRONG("wrong");

    private final String words;

    Verdict(String words) {
      this.words = words;
    }
  }

  private final Installation client;
  private final Installation cluster;
  private final SweepSite clientSite;
  private final SweepSite clusterSite;
  private final Sweep.Settings settings;
  private final Judge judge = new Judge();
  private final Exemptions exemptions;
  private final Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
  private final List<String> failures = new ArrayList<>();

  PairSweep(
      Installation client,
      Installation cluster,
      Map<Installation, SweepSite> sites,
      Sweep.Settings settings) {
    this.client = client;
    this.cluster = cluster;
    this.clientSite = Objects.requireNonNull(sites.get(client));
    this.clusterSite = Objects.requireNonNull(sites.get(cluster));
    this.settings = settings;
    this.exemptions =
        new Exemptions(client.release(), cluster.release(), line -> clusterSite.own(line, false));
  }

  /** A line that later ones may acquit is judged last, and any other at once. */
  void run(List<Line> lines) {
    List<Map.Entry<Line, Trial>> suspects = new ArrayList<>();
    for (Line generated : lines) {
      if (!generated.isFor(client.release(), cluster.release())
          || (generated.runsClientInJob() && !clusterSite.canRunInJob(client))) {
        continue;
      }
      Line line = generated.knownTo(client.release());
      Trial trial = tryOut(line, false);
      if (settings.showsFacts()) {
        settings.report().accept(heading(line) + Judge.sideBySide(trial));
      }
      if (differences(line, trial).stream().anyMatch(one -> Judge.isUnknown(trial, one))) {
        settings.progress().accept("Judged at the end: " + heading(line).strip());
        suspects.add(Map.entry(line, trial));
      } else {
        count(examine(line, trial));
      }
    }
    for (Map.Entry<Line, Trial> suspect : suspects) {
      learnFromShorter(suspect.getKey(), suspect.getValue());
      count(examine(suspect.getKey(), suspect.getValue()));
    }
  }

  List<String> failures() {
    return failures;
  }

  String summary() {
    return "%s on %s: %s lines; %s"
        .formatted(
            client,
            cluster,
            judged(),
            counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey().words)
                .collect(Collectors.joining(", ")));
  }

  /**
   * Without the one or two options that a release rejects, both may show what they make of the
   * rest.
   */
  private void learnFromShorter(Line line, Trial trial) {
    List<Line> once = line.shorter();
    Stream.concat(once.stream(), once.stream().flatMap(each -> each.shorter().stream()))
        .distinct()
        .takeWhile(
            shorter ->
                differences(line, trial).stream().anyMatch(one -> Judge.isUnknown(trial, one)))
        .forEach(shorter -> judge.learn(atHome(shorter, false), clusterSite.own(shorter, false)));
  }

  private Verdict examine(Line line, Trial first) {
    List<Difference> seen = differences(line, first);
    if (seen.isEmpty()) {
      return acquittal(line, first);
    }
    List<Difference> own = withoutSlurmsOwn(line, seen);
    if (own.isEmpty()) {
      return Verdict.AS_WITHOUT_GATEWAY;
    }
    List<Difference> steady = own;
    for (int round = 0; round < REPEATS && settings.confirms() && !steady.isEmpty(); round++) {
      steady = recurring(line, steady, tryOut(line, true));
    }
    if (steady.isEmpty()) {
      settings.report().accept("Not repeated: " + describe(line, own));
      return Verdict.UNSTEADY;
    }
    Optional<String> explanation =
        Equivalents.explain(
            line, steady, other -> atHome(other, false), other -> clusterSite.own(other, false));
    if (explanation.isPresent()) {
      settings
          .report()
          .accept("Explained: %s    %s%n".formatted(describe(line, steady), explanation.get()));
      return Verdict.EQUIVALENT;
    }
    String failure = settings.confirms() ? shrink(line, steady) : describe(line, steady);
    if (!failure.startsWith(heading(line))) {
      // An equivalent line may explain the shrunk one, and not this.
      failure += "    shrunk from: %s%n".formatted(line.text());
    }
    failures.add(failure);
    settings.report().accept(failure);
    return Verdict.WRONG;
  }

  private Verdict acquittal(Line line, Trial trial) {
    if (trial.crashesWithOwnClientToo()) {
      settings.report().accept("Crashes the controller without a gateway too: " + heading(line));
      return Verdict.CRASHES;
    }
    if (trial.isRightlyRefused()) {
      return Verdict.REFUSED;
    }
    if (trial.isRejectedEachWay()) {
      return Verdict.REJECTED;
    }
    return judge.differences(trial).stream().anyMatch(one -> exemptions.isMixture(one, line, trial))
        ? Verdict.MIXED
        : Verdict.SAME;
  }

  /** Drops options for as long as one of the wrong facts stays wrong. */
  private String shrink(Line line, List<Difference> wrong) {
    StringBuilder clues = new StringBuilder();
    for (Line shorter : line.shorter()) {
      Trial trial = tryOut(shorter, false);
      List<Difference> left = recurring(shorter, wrong, trial);
      if (!left.isEmpty()) {
        return shrink(shorter, left);
      }
      Judge.followedRelease(trial, wrong)
          .ifPresent(
              release -> clues.append("    as the %s in: %s%n".formatted(release, shorter.text())));
    }
    return describe(line, wrong) + clues;
  }

  private List<Difference> recurring(Line line, List<Difference> earlier, Trial trial) {
    Set<String> kinds = earlier.stream().map(Difference::kind).collect(Collectors.toSet());
    return withoutSlurmsOwn(
        line,
        differences(line, trial).stream()
            .filter(difference -> kinds.contains(difference.kind()))
            .toList());
  }

  /** A cluster that accepts the client is not translated for, so a fourth way is the judge. */
  private List<Difference> withoutSlurmsOwn(Line line, List<Difference> differences) {
    if (differences.isEmpty() || !cluster.release().accepts(client.release())) {
      return differences;
    }
    Outcome direct = clusterSite.direct(line, client);
    return differences.stream().filter(difference -> !difference.isAlsoIn(direct)).toList();
  }

  private Trial tryOut(Line line, boolean afresh) {
    CompletableFuture<Outcome> alone =
        CompletableFuture.supplyAsync(() -> atHome(line, afresh), NEW_THREAD);
    Outcome own = clusterSite.own(line, afresh || line.isListing());
    Outcome translated = clusterSite.throughGateway(line, client);
    Trial trial = new Trial(alone.join(), own, translated);
    judge.learn(trial);
    return trial;
  }

  /** A client of 19.05 also vouches for the twin that each such variable has on later clusters. */
  private Outcome atHome(Line line, boolean afresh) {
    Outcome outcome = clientSite.own(line, afresh);
    return client.release() == Release.V19_05 ? outcome.withHetGroupNames() : outcome;
  }

  private List<Difference> differences(Line line, Trial trial) {
    return judge.differences(trial).stream()
        .filter(one -> !exemptions.covers(one, line, trial))
        .toList();
  }

  private void count(Verdict verdict) {
    counts.merge(verdict, 1, Integer::sum);
    if (judged() % LINES_PER_PROGRESS == 0) {
      settings.progress().accept("So far, " + summary());
    }
  }

  private int judged() {
    return counts.values().stream().mapToInt(Integer::intValue).sum();
  }

  private String heading(Line line) {
    return "%s on %s, %s:%n  %s%n".formatted(client, cluster, line.origin(), line.text());
  }

  /** Shows each kind of fact once, however many tasks have it. */
  private String describe(Line line, List<Difference> differences) {
    Set<String> shown = new HashSet<>();
    return heading(line)
        + differences.stream()
            .filter(difference -> shown.add(difference.kind().replaceAll("-\\d+", "")))
            .map(difference -> "    " + difference + "\n")
            .collect(Collectors.joining());
  }
}
