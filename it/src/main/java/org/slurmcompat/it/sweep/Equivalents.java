package org.slurmcompat.it.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Explains a result that mixes two releases by an equivalent line. That is a line which one release
 * treats as it does the typed one, and for which the other release alone gives the gateway's
 * values. So the first release decided what the options mean, and the other carried that out.
 *
 * @param reader runs a line on the first release alone
 * @param performer runs it on the other alone
 */
record Equivalents(
    Line line,
    List<Difference> wrong,
    Function<Line, Outcome> reader,
    Function<Line, Outcome> performer) {

  /**
   * Says how the wrong facts come about, if an equivalent line shows it.
   *
   * @param atHome runs a line with the client on a cluster of its own release
   * @param onCluster runs it with the cluster's own client
   */
  static Optional<String> explain(
      Line line,
      List<Difference> wrong,
      Function<Line, Outcome> atHome,
      Function<Line, Outcome> onCluster) {
    // Nothing excuses a failure where both releases succeed, or a wait where both end.
    List<Outcome> alone = List.of(atHome.apply(line), onCluster.apply(line));
    if ((wrong.stream().anyMatch(Difference::isOfFailure)
            && alone.stream().allMatch(Outcome::wentWell))
        || (wrong.stream().anyMatch(Difference::isOfWait)
            && alone.stream().noneMatch(Outcome::isStuck))) {
      return Optional.empty();
    }
    Optional<Line> asRead = new Equivalents(line, wrong, atHome, onCluster).first(rewordings(line));
    // The cluster's own client takes no part through the gateway, so its failure explains nothing.
    if (asRead.isPresent() || onCluster.apply(line).reportsAnError()) {
      return asRead.map(other -> "as the cluster alone runs: " + other.text());
    }
    // The client has read every option that was typed, so none may be left out or respelt.
    return new Equivalents(line, wrong, onCluster, atHome)
        .first(List.of())
        .map(other -> "as the client alone runs: " + other.text());
  }

  /** Each leaves out an option or applies a reading. */
  private static List<UnaryOperator<Line>> rewordings(Line line) {
    List<UnaryOperator<Line>> changes = new ArrayList<>(line.omissions());
    Reading.all().stream()
        .filter(reading -> reading.spellOut(line).isPresent())
        .forEach(reading -> changes.add(other -> reading.spellOut(other).orElse(other)));
    return changes;
  }

  /** Tries the lines with one rewording or one option more, and then those with two changes. */
  private Optional<Line> first(List<UnaryOperator<Line>> rewordings) {
    if (!mayMix()) {
      return Optional.empty();
    }
    List<UnaryOperator<Line>> changes = new ArrayList<>(rewordings);
    Spelling.from(reader.apply(line)).forEach(spelling -> changes.add(spelling::addTo));
    return changes.stream()
        .map(change -> change.apply(line))
        .filter(this::explains)
        .findFirst()
        .or(() -> withTwo(changes));
  }

  /** At least one of the two must matter to the performer, or this would take many minutes. */
  private Optional<Line> withTwo(List<UnaryOperator<Line>> changes) {
    List<UnaryOperator<Line>> harmless =
        changes.stream().filter(change -> isEquivalent(change.apply(line))).toList();
    for (int second = 1; second < harmless.size(); second++) {
      for (UnaryOperator<Line> first : harmless.subList(0, second)) {
        Line changed = harmless.get(second).apply(first.apply(line));
        if ((hasEffect(first) || hasEffect(harmless.get(second))) && explains(changed)) {
          return Optional.of(changed);
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Not where the releases run the line alike. Nor where only the performer gets far enough, as any
   * line that the reader rejects would then pass for an equivalent one.
   */
  private boolean mayMix() {
    Outcome read = reader.apply(line);
    Outcome performed = performer.apply(line);
    return !Shape.of(read).equals(Shape.of(performed))
        && !(read.isRejection() && performed.hasSucceeded())
        && wrong.stream().allMatch(one -> one.isJudgedBy(read) || !performed.has(one.subject()));
  }

  private boolean hasEffect(UnaryOperator<Line> change) {
    return !Shape.of(performer.apply(change.apply(line))).equals(Shape.of(performer.apply(line)));
  }

  private boolean explains(Line changed) {
    Outcome performed = performer.apply(changed);
    return wrong.stream().allMatch(one -> one.isJudgedBy(performed) && one.isAlsoIn(performed))
        && isEquivalent(changed);
  }

  /**
   * The reader must give it the same shape and resources, and the same value for each wrong fact.
   */
  private boolean isEquivalent(Line changed) {
    Outcome typed = reader.apply(line);
    Outcome read = reader.apply(changed);
    return Shape.of(read).equals(Shape.of(typed))
        && Shape.resourcesOf(read).equals(Shape.resourcesOf(typed))
        && wrong.stream().allMatch(one -> isKept(one, one.in(typed), one.in(read)));
  }

  /** What only the reader's release shows, such as the line itself, need only still be shown. */
  private static boolean isKept(Difference fact, @Nullable String before, @Nullable String after) {
    return fact.gateway() == null
        ? (before == null) == (after == null)
        : Objects.equals(before, after);
  }
}
