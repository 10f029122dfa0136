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
  /** A count, a type and a count, or a type alone, which means one. */
  private static final Pattern AMOUNT =
      Pattern.compile("(?:([\\w$.-]+):)?\\+?0*([1-9]\\d{0,3})|([A-Za-z$][\\w.-]*)");

  private static final Pattern NO_ONE_SIZE = Pattern.compile("0|(\\d+)[-,](?!\\1$).*");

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

  /** Returns whether each amount is a single one. */
  private boolean read() {
    for (String option : List.of(JOB, NODE, SOCKET, TASK, "--gres")) {
      boolean gres = option.equals("--gres");
      if (!given.containsKey(option) || (gres && !text(option).contains("gpu"))) {
        continue;
      }
      Matcher amount =
          AMOUNT.matcher(
              gres
                  ? text(option).replaceFirst("^gpu$", "gpu:1").substring(3).replaceFirst("^:", "")
                  : text(option));
      if (!amount.matches() || (gres && !text(option).matches("gpu(:.*)?"))) {
        return false;
      }
      String type = Objects.requireNonNullElse(amount.group(amount.group(3) == null ? 1 : 3), "");
      int count = amount.group(2) == null ? 1 : Integer.parseInt(amount.group(2));
      amounts.put(
          gres && !amounts.containsKey(NODE) ? NODE : option, new Amount(option, type, count));
    }
    return true;
  }

  private Optional<Finding> lack() {
    if (given.containsKey("--cpus-per-gpu") && given.containsKey("--cpus-per-task")) {
      return fault("--cpus-per-gpu", "excludes --cpus-per-task")
          .map(it -> it.withRemedy("Keep one of them."));
    }
    if (amounts.containsKey(SOCKET)
        && hasNone(List.of("--sockets-per-node", "--extra-node-info"))) {
      return needs(SOCKET, "--sockets-per-node");
    }
    if (amounts.containsKey(TASK) && !amounts.containsKey(JOB) && !hasSize()) {
      return needs(TASK, "--ntasks or --gpus");
    }
    if (!amounts.isEmpty()) {
      return Optional.empty();
    }
    if (given.containsKey("--ntasks-per-gpu")) {
      return !hasSize() ? needs("--ntasks-per-gpu", "--ntasks or a GPU") : Optional.empty();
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
    if (amounts.values().stream().map(Amount::type).distinct().count() > 1
        || amounts.containsKey("--gres")) {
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

  /** Whether sbatch may be able to work out a number of tasks. */
  private boolean hasSize() {
    boolean perNode = given.containsKey("--ntasks-per-node");
    return !hasNone(List.of("--ntasks", "--extra-node-info"))
        || (given.containsKey("--nodes")
            && (perNode || !NO_ONE_SIZE.matcher(text("--nodes")).matches()))
        || (given.containsKey("--nodelist") && (perNode || given.containsKey("--distribution")))
        || (perNode && review.release.isBefore(Release.V24_05));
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
