package org.slurmcompat.it.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Holds the gateway's outcome against those of the two releases alone. Each fact must have a value
 * that one of them gave it, and so the common one where they agree.
 */
final class Judge {
  private static final Pattern REFUSAL =
      Pattern.compile(
          "stderr .*\\S (needs|was removed in) Slurm [\\d.]+; this cluster runs [\\d.]+.*");

  /** The kinds of fact on which the two releases have differed where both ended alike. */
  private final Set<String> disputed = ConcurrentHashMap.newKeySet();

  /** The three outcomes of one line. */
  record Trial(Outcome client, Outcome cluster, Outcome gateway) {
    Stream<Outcome> all() {
      return Stream.of(client, cluster, gateway);
    }

    /** Those of the two releases alone that have this subject. */
    Stream<Outcome> witnesses(String subject) {
      return Stream.of(client, cluster).filter(outcome -> outcome.has(subject));
    }

    Difference compare(String subject, String name) {
      return new Difference(
          subject,
          name,
          client.fact(subject, name),
          cluster.fact(subject, name),
          gateway.fact(subject, name));
    }

    boolean releasesAgreeOnCommand() {
      return client.facts(Outcome.COMMAND).equals(cluster.facts(Outcome.COMMAND));
    }

    boolean releasesEndAlike() {
      return Objects.equals(
          client.fact(Outcome.COMMAND, Outcome.EXIT), cluster.fact(Outcome.COMMAND, Outcome.EXIT));
    }

    /** Whether the gateway's jobs or steps have other sizes than those of the cluster's client. */
    boolean isResized() {
      return gateway.subjects().keySet().stream()
          .anyMatch(
              subject ->
                  Shape.SIZES.stream().anyMatch(size -> !compare(subject, size).isAlsoIn(cluster)));
    }

    /** Whether that holds for each of the gateway's steps, so that no distribution matters. */
    boolean hasOneTaskOnEachNode() {
      return gateway.subjects().keySet().stream()
          .filter(subject -> subject.startsWith("step "))
          .allMatch(
              step -> Objects.equals(gateway.fact(step, "Tasks"), gateway.fact(step, "Nodes")));
    }

    /** Each release rejects the line in its own words, and one of them came to judge it here. */
    boolean isRejectedEachWay() {
      return !releasesAgreeOnCommand()
          && all().allMatch(Outcome::isRejection)
          && !gateway.hasBrokenDown();
    }

    /** Some lines crash a controller. Each client then reports the lost connection in its words. */
    boolean crashesWithOwnClientToo() {
      return cluster.hasCrashed() && gateway.hasCrashed();
    }

    /** A refusal stands only where the releases themselves treat the command differently. */
    boolean isRightlyRefused() {
      return !releasesAgreeOnCommand()
          && !gateway.hasCrashed()
          && gateway.facts(Outcome.COMMAND).keySet().stream().anyMatch(REFUSAL.asMatchPredicate());
    }
  }

  void learn(Trial trial) {
    for (String subject : trial.client.subjects().keySet()) {
      if (trial.releasesEndAlike() && trial.cluster.has(subject)) {
        for (String name : union(trial, outcome -> outcome.facts(subject).keySet())) {
          if (!Objects.equals(
              trial.client.fact(subject, name), trial.cluster.fact(subject, name))) {
            disputed.add(Difference.kind(subject, name));
          }
        }
      }
    }
  }

  /** The same for a line that did not go through the gateway. */
  void learn(Outcome client, Outcome cluster) {
    learn(new Trial(client, cluster, cluster));
  }

  List<Difference> differences(Trial trial) {
    List<Difference> found = new ArrayList<>();
    if (trial.isRightlyRefused() || trial.isRejectedEachWay() || trial.crashesWithOwnClientToo()) {
      return found;
    }
    for (String subject : union(trial, outcome -> outcome.subjects().keySet())) {
      if (trial.gateway.has(subject) != trial.client.has(subject)
          && trial.gateway.has(subject) != trial.cluster.has(subject)) {
        found.add(trial.compare(subject, Outcome.EXISTS));
      } else if (trial.gateway.has(subject)) {
        for (String name : union(trial, outcome -> outcome.facts(subject).keySet())) {
          if (!isRight(trial, subject, name)) {
            found.add(trial.compare(subject, name));
          }
        }
      }
    }
    return found;
  }

  /** An unknown fact may have a third value if the two releases are known to differ in it. */
  private boolean isRight(Trial trial, String subject, String name) {
    Difference fact = trial.compare(subject, name);
    return trial.witnesses(subject).anyMatch(fact::isAlsoIn)
        || (isUnknown(trial, fact) && disputed.contains(fact.kind()));
  }

  /**
   * If only one release made a job or task, or only one ran it well, nobody knows what the other
   * would have shown.
   */
  static boolean isUnknown(Trial trial, Difference fact) {
    return trial.witnesses(fact.subject()).count() == 1
        || (fact.isDisputed()
            && !trial.releasesEndAlike()
            && !fact.subject().equals(Outcome.COMMAND));
  }

  /** Which release the gateway follows, where the two differ in facts of these kinds. */
  static Optional<String> followedRelease(Trial trial, List<Difference> kinds) {
    List<Difference> disputed =
        kinds.stream()
            .map(kind -> trial.compare(kind.subject(), kind.name()))
            .filter(Difference::isDisputed)
            .toList();
    if (disputed.isEmpty()) {
      return Optional.empty();
    }
    if (disputed.stream().allMatch(fact -> fact.isAlsoIn(trial.client))) {
      return Optional.of("client alone");
    }
    return Optional.of("cluster alone")
        .filter(unused -> disputed.stream().allMatch(fact -> fact.isAlsoIn(trial.cluster)));
  }

  /** Every fact that is not the same all three ways, for a person to read. */
  static String sideBySide(Trial trial) {
    StringBuilder text = new StringBuilder();
    for (String subject : union(trial, outcome -> outcome.subjects().keySet())) {
      for (String name : union(trial, outcome -> outcome.facts(subject).keySet())) {
        Difference fact = trial.compare(subject, name);
        if (fact.isDisputed() || !fact.isAlsoIn(trial.cluster)) {
          text.append("    ").append(fact).append('\n');
        }
      }
    }
    return text.toString();
  }

  private static Set<String> union(Trial trial, Function<Outcome, Set<String>> names) {
    Set<String> all = new TreeSet<>();
    trial.all().map(names).forEach(all::addAll);
    return all;
  }
}
