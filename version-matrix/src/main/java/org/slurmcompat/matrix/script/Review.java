package org.slurmcompat.matrix.script;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmCommands;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Verdict;

/** Collects what the readers of one file find. */
final class Review {
  private static final NameTable ARGUMENTS =
      NameTable.load(Review.class, "arguments.table", name -> name.toLowerCase(Locale.ROOT));

  /** Text inside text is followed this deep. */
  private static final int MAX_NESTING = 8;

  final Release release;
  final Variables variables = new Variables();

  private final String subject;
  private final Set<Finding> findings = new LinkedHashSet<>();
  private final Set<Integer> hidden = new TreeSet<>();
  private boolean usesSlurm;
  private int nesting;

  Review(String subject, Release release) {
    this.subject = subject;
    this.release = release;
  }

  static boolean isCommand(String name) {
    return SlurmCommands.NAMES.contains(name) || ARGUMENTS.find("command " + name).isPresent();
  }

  /** Judges one call of a Slurm command, given with its name first. */
  void call(List<Word> words, boolean guessed) {
    usesSlurm = true;
    String command = words.get(0).baseName();
    if (!guessed || words.size() > 1) {
      argument("command " + command, command, words.get(0)).ifPresent(this::add);
    }
    CommandCheck.ofCall(this, command, words.subList(1, words.size()), guessed).forEach(this::add);
  }

  /** Reads text that stands inside other text. */
  void nested(Runnable reading) {
    if (nesting < MAX_NESTING) {
      nesting++;
      reading.run();
      nesting--;
    }
  }

  void sawSlurm() {
    usesSlurm = true;
  }

  /** Notes a place whose options are known only when it runs. */
  void hidden(Word word) {
    hidden.add(word.line());
  }

  void add(Finding finding) {
    findings.add(finding);
  }

  Finding error(String rule, Word at, String key, String message) {
    return Rules.get(rule).error(subject, message).atLine(at.line()).withKey(key);
  }

  /** Judges a value of arguments.table; any other passes. */
  Optional<Finding> argument(String row, String what, Word at) {
    return ARGUMENTS
        .find(row)
        .filter(it -> !it.worksIn(release))
        .map(it -> absent(it, what, row.substring(row.lastIndexOf(' ') + 1), at));
  }

  /** The finding for something that the release lacks and another has. */
  Finding absent(NameTable.Row row, String what, String key, Word at) {
    String rule =
        row.arrivesAfter(release).isPresent() ? "script.option-new" : "script.option-removed";
    Finding finding = error(rule, at, key, row.absence(what, release));
    return row.advice().isEmpty() ? finding : finding.withRemedy(row.advice());
  }

  /** Empty if the file has neither a directive nor a Slurm command. */
  Optional<Verdict> verdict() {
    if (!usesSlurm) {
      return Optional.empty();
    }
    List<Finding> sorted =
        findings.stream().sorted(Comparator.comparing(it -> it.line().orElse(0))).toList();
    String gap = "%s:%d: a variable or a template supplies options or values%s.";
    String more = hidden.size() > 1 ? ", as on %d more lines".formatted(hidden.size() - 1) : "";
    return Optional.of(
        new Verdict(
            sorted, hidden.stream().limit(1).map(at -> gap.formatted(subject, at, more)).toList()));
  }
}
