package org.slurmcompat.matrix.script;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Variables and keys whose names say that their values reach one of Slurm's commands. */
final class Settings {
  /** The commands read these from the environment. */
  private static final Map<String, String> FORMATS =
      Map.of(
          "SACCT_FORMAT", "sacct --format",
          "SQUEUE_FORMAT", "squeue --format",
          "SQUEUE_FORMAT2", "squeue --Format",
          "SINFO_FORMAT", "sinfo --format",
          "SPRIO_FORMAT", "sprio --format");

  /** As in sbatch_args and SRUN_FLAGS. */
  private static final Pattern OF_COMMAND =
      Pattern.compile(
          "(?i)(?:.*[_.-])?(s[a-z]+?)[_.-]?(?:extra[_-]?)?(?:arg(?:ument)?|opt(?:ion)?|flag|param(?:eter)?)s");

  /** What Nextflow, Snakemake, Dask, Open OnDemand, Galaxy and others pass on to sbatch. */
  private static final Pattern OF_SBATCH =
      Pattern.compile(
          "(?i)(?:.*[_.-])?(?:cluster_?options|slurm[_-]?(?:extra|args|options)|native(?:_?specification)?"
              + "|job[_-]extra(?:[_-]directives)?)");

  static final String NAMES =
      "clusterOptions|cluster_options|job[_-]extra|native|(?i:slurm[_-]?(?:extra|args|options))";

  private Settings() {}

  static void assigned(Review review, String name, Word value) {
    String option = FORMATS.get(name);
    if (option != null) {
      List<Word> call = new ArrayList<>();
      Arrays.stream(option.split(" ", -1)).map(value::withText).forEach(call::add);
      call.add(value);
      review.call(call, false);
    }
    String arguments = value.text().strip().replaceFirst("^'(.*)'$", "$1");
    // Other schedulers' options stand under the same keys, but have one dash.
    if (arguments.startsWith("-")
        && (arguments.contains("--") || !OF_SBATCH.matcher(name).matches())) {
      commandOf(name)
          .map(command -> Snippet.guess(command + " " + arguments, value.line()))
          .ifPresent(call -> review.nested(() -> ShellReader.read(review, call)));
    }
  }

  /** The command whose options a setting holds. */
  private static Optional<String> commandOf(String name) {
    Matcher named = OF_COMMAND.matcher(name);
    if (named.matches() && Review.isCommand(named.group(1).toLowerCase(Locale.ROOT))) {
      return Optional.of(named.group(1).toLowerCase(Locale.ROOT));
    }
    return OF_SBATCH.matcher(name).matches() ? Optional.of("sbatch") : Optional.empty();
  }
}
