package org.slurmcompat.matrix.script;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;

/** The GPUs that a whole job script asks for, which sbatch adds up by itself from 21.08. */
final class GpuRequest {
  private static final Pattern AMOUNT = Pattern.compile("(?:([A-Za-z]\\w*):)?([1-9]\\d{0,3})");

  /** Any of these lets sbatch work out a number of tasks. */
  private static final List<String> SIZES =
      List.of(
          "--ntasks",
          "--nodes",
          "--nodelist",
          "--sockets-per-node",
          "--cores-per-socket",
          "--threads-per-core",
          "--extra-node-info");

  private static final String JOB = "--gpus";
  private static final String NODE = "--gpus-per-node";
  private static final String SOCKET = "--gpus-per-socket";
  private static final String TASK = "--gpus-per-task";

  private record Amount(String option, String type, int count) {}

  private final Review review;
  private final Map<String, Word> given;
  private final Map<String, Amount> amounts = new LinkedHashMap<>();

  private GpuRequest(Review review, Map<String, Word> given) {
    this.review = review;
    this.given = given;
  }

  /** The first fault, among options that are all that the job has. */
  static Optional<Finding> check(Review review, Map<String, Word> given) {
    if (review.release.isBefore(Release.V21_08)
        || Stream.of("--clusters", "--cluster", "-M", "--tres-per-task")
            .anyMatch(given::containsKey)) {
      return Optional.empty();
    }
    GpuRequest request = new GpuRequest(review, given);
    return request.read() ? request.lack().or(request::disagreement) : Optional.empty();
  }

  /** Returns whether each amount is one plain number, with or without a type. */
  private boolean read() {
    for (String option : List.of("--gres", JOB, NODE, SOCKET, TASK)) {
      String value = text(option);
      if (option.equals("--gres")) {
        if (!value.contains("gpu") && !value.contains(Word.HOLE)) {
          continue;
        }
        value = value.replaceFirst("^gpu:", "");
      }
      Matcher amount = AMOUNT.matcher(value);
      if (amount.matches()) {
        String type = Objects.requireNonNullElse(amount.group(1), "");
        String scope = option.equals("--gres") ? NODE : option;
        if (amounts.put(scope, new Amount(option, type, Integer.parseInt(amount.group(2))))
            != null) {
          return false;
        }
      } else if (given.containsKey(option)) {
        return false;
      }
    }
    return true;
  }

  private Optional<Finding> lack() {
    if (amounts.containsKey(SOCKET)
        && hasNone(List.of("--sockets-per-node", "--extra-node-info"))) {
      return needs(SOCKET, "--sockets-per-node");
    }
    if (amounts.containsKey(TASK) && !amounts.containsKey(JOB) && hasNone(SIZES)) {
      return needs(TASK, "--ntasks or --gpus");
    }
    if (!amounts.isEmpty()) {
      return Optional.empty();
    }
    if (given.containsKey("--ntasks-per-gpu")) {
      return hasNone(SIZES) ? needs("--ntasks-per-gpu", "--ntasks or a GPU") : Optional.empty();
    }
    if (given.containsKey("--mem-per-gpu")) {
      return needs("--mem-per-gpu", "a GPU");
    }
    return given.containsKey("--cpus-per-gpu") && review.release.isAtLeast(Release.V23_02)
        ? needs("--cpus-per-gpu", "a GPU")
        : Optional.empty();
  }

  private Optional<Finding> disagreement() {
    Optional<Amount> typed =
        amounts.values().stream().filter(it -> !it.type().isEmpty()).findFirst();
    Optional<Amount> plain =
        amounts.values().stream().filter(it -> it.type().isEmpty()).findFirst();
    if (typed.isPresent() && plain.isPresent()) {
      return fault(
              plain.get().option(),
              "names no type of GPU, and %s does".formatted(typed.get().option()))
          .map(it -> it.withRemedy("Name the type in both, or in neither."));
    }
    if (amounts.values().stream().map(Amount::type).distinct().count() > 1) {
      return Optional.empty();
    }
    Amount job = amounts.get(JOB);
    if (job != null && job.count() < number("--nodes")) {
      return fault(JOB, "asks for fewer GPUs than there are nodes");
    }
    return quotient(JOB, NODE, "--nodes")
        .or(() -> quotient(JOB, TASK, "--ntasks"))
        .or(() -> quotient(NODE, TASK, "--ntasks-per-node"));
  }

  /** The GPUs of a whole must be those of one part times the number of parts. */
  private Optional<Finding> quotient(String wholeScope, String partScope, String parts) {
    Amount whole = amounts.get(wholeScope);
    Amount part = amounts.get(partScope);
    if (whole == null || part == null) {
      return Optional.empty();
    }
    if (whole.count() % part.count() != 0) {
      return fault(whole.option(), "is no multiple of " + part.option());
    }
    return number(parts) > 0 && number(parts) * part.count() != whole.count()
        ? fault(whole.option(), "is not %s times %s".formatted(parts, part.option()))
        : Optional.empty();
  }

  private Optional<Finding> needs(String option, String what) {
    return fault(option, "needs " + what)
        .map(it -> it.withRemedy("Ask for %s, here or on sbatch's command line.".formatted(what)));
  }

  private Optional<Finding> fault(String option, String message) {
    return Optional.ofNullable(given.get(option))
        .map(at -> review.error("script.gpus", at, option, "sbatch " + option + " " + message));
  }

  private boolean hasNone(List<String> options) {
    return options.stream().noneMatch(given::containsKey);
  }

  private String text(String option) {
    Word value = given.get(option);
    return value == null ? "" : value.text();
  }

  private int number(String option) {
    return text(option).matches("\\d{1,5}") ? Integer.parseInt(text(option)) : 0;
  }
}
