package org.slurmcompat.matrix.script;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;

/** The options of one job, or one part of a heterogeneous job, that cannot stand together. */
final class Conflicts {
  private record Pair(String first, String second, Release since) {}

  private static final List<Pair> PAIRS =
      List.of(
          new Pair("--mem", "--mem-per-cpu", Release.V19_05),
          new Pair("--mem", "--mem-per-gpu", Release.V19_05),
          new Pair("--mem-per-cpu", "--mem-per-gpu", Release.V19_05),
          new Pair("--quiet", "--verbose", Release.V19_05),
          new Pair("--bb", "--bbf", Release.V19_05),
          new Pair("--ntasks-per-gpu", "--gpus-per-task", Release.V20_11),
          new Pair("--ntasks-per-gpu", "--gpus-per-socket", Release.V20_11),
          new Pair("--ntasks-per-gpu", "--ntasks-per-node", Release.V20_11),
          new Pair("--ntasks-per-gpu", "--tres-per-task", Release.V23_02),
          new Pair("--core-spec", "--thread-spec", Release.V21_08),
          new Pair("--exclusive", "--oversubscribe", Release.V23_02),
          new Pair("--cpus-per-task", "--cpus-per-gpu", Release.V23_11));

  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

  private final Review review;
  private final String command;

  /** The last value of each option. */
  private final Map<String, Word> given;

  private final List<Finding> findings = new ArrayList<>();

  private Conflicts(Review review, String command, Map<String, Word> given) {
    this.review = review;
    this.command = command;
    this.given = given;
  }

  static List<Finding> among(Review review, String command, Map<String, Word> given) {
    Conflicts conflicts = new Conflicts(review, command, given);
    PAIRS.forEach(conflicts::exclude);
    conflicts.byValue();
    return conflicts.findings;
  }

  private void byValue() {
    if (text("--gres").matches("(.*,)?(gres[:/])?gpu.*")) {
      exclude(new Pair("--gres", "--gpus-per-node", Release.V26_05));
    }
    if (text("--distribution").matches("(?i)(arbitrary|hostfile).*")) {
      exclude(new Pair("--distribution", "--nodes", Release.V23_11));
    }
    Matcher nodes = RANGE.matcher(text("--nodes"));
    if (nodes.matches() && nodes.group(2) != null) {
      int most = Integer.parseInt(nodes.group(2));
      if (most > 0 && most < Integer.parseInt(nodes.group(1))) {
        report("script.value", "--nodes", "--nodes=" + nodes.group() + " ends below its start");
      }
    }
    int segment = number("--segment");
    if (review.release.isAtLeast(Release.V26_05)
        && segment > 0
        && number("--nodes") > segment
        && number("--nodes") % segment != 0) {
      report("script.conflict", "--segment", "--segment must divide --nodes from 26.05");
    }
    if (command.equals("sbatch")) {
      ofSbatch();
    }
  }

  private void ofSbatch() {
    int threads = number("--threads-per-core");
    if (review.release.isAtLeast(Release.V23_02)
        && threads > 0
        && threads < number("--ntasks-per-core")) {
      report(
          "script.conflict",
          "--ntasks-per-core",
          "--ntasks-per-core may not exceed --threads-per-core from 23.02");
    }
  }

  private void exclude(Pair pair) {
    if (given.containsKey(pair.first())
        && given.containsKey(pair.second())
        && review.release.isAtLeast(pair.since())) {
      String since = pair.since() == Release.oldest() ? "" : " from " + pair.since();
      report(
          "script.conflict",
          pair.second(),
          "%s excludes %s%s".formatted(pair.second(), pair.first(), since));
    }
  }

  private void report(String rule, String option, String message) {
    findings.add(
        review.error(rule, requireNonNull(given.get(option)), option, command + " " + message));
  }

  private String text(String option) {
    Word value = given.get(option);
    return value != null && value.isExact() ? value.text() : "";
  }

  private int number(String option) {
    return text(option).matches("\\d{1,9}") ? Integer.parseInt(text(option)) : 0;
  }
}
