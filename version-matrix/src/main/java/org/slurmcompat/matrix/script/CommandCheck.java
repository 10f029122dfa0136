package org.slurmcompat.matrix.script;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** Judges the arguments of one Slurm command as a release's getopt reads them. */
final class CommandCheck {
  /** Their own options end at the name of the program to run. */
  private static final Set<String> LAUNCHERS = Set.of("sbatch", "salloc", "srun");

  private static final Pattern LONG_OPTION = Pattern.compile("(?s)(--[^=]*)(?:=(.*))?");

  private static final NameTable OF_SPANK =
      NameTable.load(CommandCheck.class, "spank-options.table", name -> name);

  private final Review review;
  private final String command;
  private final Options options;
  private final Deque<Word> words;
  private final boolean directives;
  private final boolean guessed;
  private final Map<String, Word> given = new HashMap<>();
  private final List<Word> operands = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();

  /** Whether no variable, template or other line adds to the options. */
  private boolean complete;

  private CommandCheck(
      Review review,
      String command,
      Options options,
      List<Word> words,
      boolean directives,
      boolean guessed) {
    this.review = review;
    this.command = command;
    this.options = options;
    this.words = new ArrayDeque<>(words);
    this.directives = directives;
    this.guessed = guessed;
  }

  /** {@code guessed} where the words only look like a call, and could be prose. */
  static List<Finding> ofCall(Review review, String command, List<Word> words, boolean guessed) {
    return Options.of(command)
        .map(known -> new CommandCheck(review, command, known, words, false, guessed).run())
        .orElse(List.of());
  }

  /**
   * Judges the directives of one job, or of one part of a heterogeneous job.
   *
   * @param complete whether they are all that it has
   */
  static List<Finding> ofDirectives(
      Review review, List<Word> words, boolean guessed, boolean complete) {
    Options known = Options.of("sbatch").orElseThrow();
    CommandCheck check = new CommandCheck(review, "sbatch", known, words, true, guessed);
    check.complete = complete && words.stream().allMatch(Word::isExact);
    return check.run();
  }

  private List<Finding> run() {
    boolean more = true;
    while (more && !words.isEmpty()) {
      more = next(words.removeFirst());
    }
    endOfJob();
    operands();
    return findings;
  }

  /** Returns whether further words are still the command's own. */
  private boolean next(Word word) {
    Matcher option = LONG_OPTION.matcher(word.text());
    if (word.text().equals("--")) {
      if (directives && !words.isEmpty()) {
        stray(words.getFirst());
      }
      return false;
    } else if (option.matches()) {
      longOption(word.withText(option.group(1)), option.group(2));
    } else if (word.text().length() > 1 && word.text().startsWith("-")) {
      shortOptions(word);
    } else if (word.hidesOptions() || (directives && word.hasHole())) {
      review.hidden(word);
      // A template's condition may leave out what stands around it, and text beside it is its own.
      given.clear();
      while (directives && !words.isEmpty() && isOperandBeside(words.getFirst(), word)) {
        words.removeFirst();
      }
    } else if (directives) {
      stray(word);
    } else if (!LAUNCHERS.contains(command)) {
      operands.add(word);
    } else if (word.text().equals(":")) {
      endOfJob();
    } else {
      words.addFirst(word);
      launched();
      return false;
    }
    return true;
  }

  private static boolean isOperandBeside(Word word, Word other) {
    return word.line() == other.line() && !word.text().startsWith("-");
  }

  /** salloc and srun often start further Slurm commands. */
  private void launched() {
    if (!command.equals("sbatch")) {
      review.nested(() -> new ShellReader(review, guessed).command(List.copyOf(words)));
    }
  }

  private void stray(Word word) {
    String message =
        "\"%s\" in a directive is neither an option nor a value".formatted(word.shown());
    doubtful(review.error("script.directive", word, word.shown(), message));
    while (!words.isEmpty() && isOperandBeside(words.getFirst(), word)) {
      words.removeFirst();
    }
  }

  private void longOption(Word option, @Nullable String attached) {
    String written = option.text();
    if (option.hasHole()) {
      review.hidden(option);
      skipValue(option, attached);
      return;
    }
    List<String> meanings = options.meanings(written, review.release);
    List<String> ever = options.meanings(written);
    if (meanings.isEmpty()) {
      missing(option, ever, attached);
    } else if (ever.equals(List.of(written)) && !meanings.contains(written) && isRemoved(written)) {
      // A removed option may now abbreviate another; that is not what its author meant.
      missing(option, ever, attached);
    } else if (meanings.stream().map(CommandCheck::stem).distinct().count() > 1) {
      String message =
          "%s can mean %s in %s"
              .formatted(name(written), String.join(" or ", meanings), review.release);
      findings.add(review.error("script.option-ambiguous", option, written, message));
      skipValue(option, attached);
    } else {
      present(option.withText(meanings.get(0)), attached);
    }
  }

  private boolean isRemoved(String option) {
    return row(option, true).filter(row -> row.arrivesAfter(review.release).isEmpty()).isPresent();
  }

  private void present(Word option, @Nullable String attached) {
    String name = option.text();
    boolean bare =
        attached == null || (attached.isEmpty() && options.has(name, true, review.release));
    if (bare && options.has(name, false, review.release)) {
      given.put(Options.launchersName(name), option.withText(""));
    } else if (attached == null) {
      separateValue(option);
    } else if (options.has(name, true, review.release)) {
      value(name, option.withText(attached));
    } else {
      Optional<Row> once = options.form(name, true);
      once.ifPresent(
          row -> findings.add(review.absent(row, "a value for " + name(name), name, option)));
      if (once.isEmpty()) {
        doubtful(review.error("script.value", option, name, name(name) + " takes no value"));
      }
    }
  }

  private void separateValue(Word option) {
    if (!words.isEmpty()) {
      value(option.text(), words.removeFirst());
    } else if (directives && !guessed) {
      // Elsewhere an alias or xargs may supply it.
      String message = name(option.text()) + " lacks its value";
      findings.add(review.error("script.value", option, option.text(), message));
    }
  }

  private void missing(Word option, List<String> ever, @Nullable String attached) {
    String written = option.shown();
    Optional<Row> ofPlugin = OF_SPANK.find(written).filter(unused -> LAUNCHERS.contains(command));
    if (ever.isEmpty()) {
      String message = name(written) + " is not an option of Slurm's own";
      Finding finding = review.error("script.option-foreign", option, written, message);
      doubtful(ofPlugin.isPresent() ? finding.atMost(Severity.NOTE) : finding);
      skipValue(option, attached);
      return;
    }
    String meant = ever.get(0);
    row(meant, attached != null)
        .ifPresent(row -> findings.add(review.absent(row, name(meant), meant, option)));
    if (attached == null && options.form(meant, false).isEmpty()) {
      words.pollFirst();
    }
  }

  /** Passes over what may be the value of an unknown option. */
  private void skipValue(Word option, @Nullable String attached) {
    if (directives
        && attached == null
        && !words.isEmpty()
        && isOperandBeside(words.getFirst(), option)) {
      words.removeFirst();
    }
  }

  private void shortOptions(Word word) {
    String text = word.text();
    for (int i = 1; i < text.length() && options.listsShortOnes(); i++) {
      Word option = word.withText("-" + text.charAt(i));
      String name = option.text();
      String rest = text.substring(i + 1);
      if (!rest.isEmpty() && options.has(name, true, review.release)) {
        value(name, word.withText(rest));
        return;
      } else if (options.has(name, false, review.release)
          || options.has(name, true, review.release)) {
        present(option, null);
      } else {
        if (!option.hasHole()) {
          missing(
              option,
              row(name, true).isPresent() ? List.of(name) : List.of(),
              rest.isEmpty() ? null : rest);
        }
        return;
      }
    }
  }

  private void value(String written, Word value) {
    if (LAUNCHERS.contains(command)) {
      launcherValue(Options.launchersName(written), value);
    } else if (written.equals("--json") || written.equals("--yaml")) {
      argument("data-parser " + value.text(), written + "=" + value.shown(), value);
    } else if (command.equals("sacct") && written.matches("-[SE]|--(start|end)time")) {
      if (value.text().startsWith("now-")) {
        argument("time now-N", "time now-N", value);
      }
    } else {
      findings.addAll(new Fields(review, command, guessed).ofOption(written, value));
    }
  }

  private void launcherValue(String option, Word value) {
    given.put(option, value);
    if (option.equals("--wrap")) {
      Snippet script = new Snippet(value.text(), value.line(), value.line(), guessed);
      review.nested(() -> ShellReader.read(review, script));
    } else if (directives && value.hasHole()) {
      review.hidden(value);
    } else if (!option.equals("--hint") && !(guessed && value.text().matches("(?s).*[%$<].*"))) {
      Values.check(review, command, option, value).ifPresent(this::doubtful);
    }
  }

  private void endOfJob() {
    Word hint = given.get("--hint");
    // The hint is read last, and not at all beside an option that it would contradict.
    boolean overruled =
        given.containsKey("--ntasks-per-core")
            || given.containsKey("--threads-per-core")
            || (given.containsKey("--extra-node-info") && review.release.isAtLeast(Release.V20_11))
            || ((given.containsKey("--cores-per-socket") || given.containsKey("--sockets-per-node"))
                && review.release.isAtLeast(Release.V25_11));
    if (hint != null && !overruled) {
      Values.check(review, command, "--hint", hint).ifPresent(this::doubtful);
    }
    if (LAUNCHERS.contains(command)) {
      given.values().removeIf(Word::inferred);
      if (directives) {
        // sbatch takes this one only from its command line.
        given.remove("--verbose");
      }
      Conflicts.among(review, command, given).forEach(this::doubtful);
    }
    if (complete && findings.isEmpty()) {
      GpuRequest.check(review, given).ifPresent(findings::add);
    }
    given.clear();
  }

  private void operands() {
    if (command.equals("scontrol") && !operands.isEmpty()) {
      String first = operands.get(0).text();
      String action =
          first.equalsIgnoreCase("show") && operands.size() > 1
              ? "show " + operands.get(1).text().split("=", 2)[0]
              : first;
      argument("scontrol " + action, action, operands.get(0));
    }
    operands.forEach(word -> findings.addAll(new Fields(review, command, guessed).ofWord(word)));
  }

  private void argument(String row, String what, Word at) {
    review.argument(row, name(what), at).ifPresent(findings::add);
  }

  /** What no release takes is more likely prose than a call, if the text could be either. */
  private void doubtful(Finding finding) {
    boolean ofRelease = finding.rule().id().matches("script\\.option-(removed|new)");
    findings.add(guessed && !ofRelease ? finding.atMost(Severity.WARNING) : finding);
  }

  private Optional<Row> row(String option, boolean withValue) {
    return options.form(option, withValue).or(() -> options.form(option, !withValue));
  }

  private String name(String option) {
    return command + " " + option;
  }

  /** getopt accepts an abbreviation of several spellings of one option, such as --cluster(s). */
  private static String stem(String option) {
    return option.replace('_', '-').replaceFirst("s$", "");
  }
}
