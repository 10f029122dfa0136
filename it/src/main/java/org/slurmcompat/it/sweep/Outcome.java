package org.slurmcompat.it.sweep;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All that one run of a line showed, as named facts about subjects. The subjects are the command,
 * and each job, step, task, file and row of a listing: {@code task task-0}, {@code job 1}.
 */
public record Outcome(NavigableMap<String, NavigableMap<String, String>> subjects) {
  static final String COMMAND = "command";
  static final String EXIT = "exit";
  static final String EXISTS = "exists";
  private static final Pattern OBJECTION =
      Pattern.compile("^(stderr|line) s[a-z]+: (error: (?!tasks: )|fatal: |unrecognized option)");

  private static final Pattern LOST_ANSWER =
      Pattern.compile(
          "a fault in the gateway|no usable reply|Unable to contact slurm controller|Zero Bytes"
              + "|Unexpected message|Unspecified error");

  /** Null if there is no such subject or fact. */
  public @Nullable String fact(String subject, String name) {
    return name.equals(EXISTS) ? Boolean.toString(has(subject)) : facts(subject).get(name);
  }

  Map<String, String> facts(String subject) {
    return Objects.requireNonNullElse(subjects.get(subject), Map.of());
  }

  boolean has(String subject) {
    return subjects.containsKey(subject);
  }

  /** The same, with each {@code _PACK_GROUP_} variable under its {@code _HET_GROUP_} name too. */
  Outcome withHetGroupNames() {
    NavigableMap<String, NavigableMap<String, String>> copy = new TreeMap<>();
    subjects.forEach(
        (subject, facts) -> {
          NavigableMap<String, String> both = new TreeMap<>(facts);
          facts.forEach(
              (name, value) -> both.put(name.replace("_PACK_GROUP_", "_HET_GROUP_"), value));
          copy.put(subject, both);
        });
    return new Outcome(copy);
  }

  boolean hasCrashed() {
    return fact(COMMAND, "controller") != null;
  }

  boolean wentWell() {
    return hasSucceeded() && !reportsAnError();
  }

  boolean hasSucceeded() {
    return "0".equals(fact(COMMAND, EXIT));
  }

  /**
   * Whether Slurm objected to a command of the line, even one whose exit code is not the line's.
   */
  boolean reportsAnError() {
    return isStuck()
        || subjects.values().stream()
            .flatMap(facts -> facts.keySet().stream())
            .anyMatch(Outcome::isObjection);
  }

  static boolean isObjection(String fact) {
    return OBJECTION.matcher(fact).find();
  }

  /** Whether the command failed with a message of Slurm's, and nothing ran. */
  boolean isRejection() {
    return !isStuck()
        && !hasSucceeded()
        && facts(COMMAND).keySet().stream()
            .anyMatch(name -> name.matches("stderr s(run|alloc|batch): .*"))
        && subjects.keySet().stream().noneMatch(subject -> subject.startsWith("task "));
  }

  /** Whether a request ended in a crash, a fault of the gateway or an error that says nothing. */
  boolean hasBrokenDown() {
    return hasCrashed() || facts(COMMAND).keySet().stream().anyMatch(LOST_ANSWER.asPredicate());
  }

  /** Whether the command was still waiting when it was given up. */
  boolean isStuck() {
    return isStuck(fact(COMMAND, EXIT));
  }

  static boolean isStuck(@Nullable String exit) {
    return !String.valueOf(exit).matches("\\d+");
  }
}
