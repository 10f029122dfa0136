package org.slurmcompat.matrix.script;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.Rules;

/** Judges the arguments of one Slurm command as a release's getopt reads them. */
final class CommandCheck {
  /** Their own options end at the name of the program to run. */
  private static final Set<String> LAUNCHERS = Set.of("sbatch", "salloc", "srun");

  /** These join the parts of a heterogeneous job. */
  private static final Set<String> SEPARATORS = Set.of(":", "hetjob", "packjob");

  private static final Pattern LONG_OPTION = Pattern.compile("(--\\w[\\w-]{0,60})(?:=(.*))?");
  private static final Map<String, String> SACCT_SHORT =
      Map.of("-o", "--format", "-S", "--starttime", "-E", "--endtime");
  private static final NameTable ARGUMENTS =
      NameTable.load(CommandCheck.class, "arguments.table", name -> name.toLowerCase(Locale.ROOT));

  private final String subject;
  private final String command;
  private final Options options;
  private final Release release;
  private final Deque<String> words;
  private final List<Finding> findings = new ArrayList<>();

  CommandCheck(
      String subject, String command, Options options, List<String> arguments, Release release) {
    this.subject = subject;
    this.command = command;
    this.options = options;
    this.release = release;
    this.words = new ArrayDeque<>(arguments);
  }

  List<Finding> run() {
    while (!words.isEmpty() && !words.getFirst().equals("--")) {
      String word = words.removeFirst();
      Matcher option = LONG_OPTION.matcher(word);
      if (option.matches()) {
        longOption(option.group(1), option.group(2));
      } else if (word.length() > 1 && word.startsWith("-")) {
        shortOptions(word);
      } else if (LAUNCHERS.contains(command) && !SEPARATORS.contains(word) && !isVariable(word)) {
        break;
      }
    }
    return findings;
  }

  private void longOption(String written, @Nullable String attached) {
    List<String> meanings = options.meanings(written, release);
    List<String> ever = options.meanings(written);
    // A removed option may now abbreviate another; that is not what its author meant.
    if (meanings.isEmpty()
        || (ever.equals(List.of(written)) && !meanings.contains(written) && isRemoved(written))) {
      missing(written, ever, attached != null);
    } else if (meanings.size() > 1) {
      ambiguous(written, meanings);
    } else {
      present(meanings.get(0), attached);
    }
  }

  private boolean isRemoved(String option) {
    return row(option, true).filter(row -> row.arrivesAfter(release).isEmpty()).isPresent();
  }

  private void present(String option, @Nullable String attached) {
    if (attached == null) {
      if (!options.has(option, false, release) && !words.isEmpty()) {
        value(option, words.removeFirst());
      }
    } else if (options.has(option, true, release)) {
      value(option, attached);
    } else {
      options.form(option, true).ifPresent(row -> refuse(row, "a value for " + name(option)));
    }
  }

  private void missing(String written, List<String> ever, boolean withValue) {
    if (ever.isEmpty()) {
      String message = "%s is not an option of Slurm's own".formatted(name(written));
      findings.add(Rules.get("script.option-foreign").note(subject, message));
      return;
    }
    String option = ever.get(0);
    row(option, withValue).ifPresent(row -> refuse(row, name(option)));
    if (!withValue && options.form(option, false).isEmpty()) {
      words.pollFirst();
    }
  }

  private void ambiguous(String written, List<String> meanings) {
    // getopt accepts an abbreviation of several spellings of one option, such as --cluster(s).
    if (meanings.stream().map(CommandCheck::stem).distinct().count() == 1) {
      return;
    }
    String message = "%s can mean %s in %s";
    findings.add(
        Rules.get("script.option-ambiguous")
            .error(
                subject, message.formatted(name(written), String.join(" or ", meanings), release)));
  }

  private void shortOptions(String word) {
    for (int i = 1; i < word.length(); i++) {
      String option = "-" + word.charAt(i);
      String rest = word.substring(i + 1);
      boolean ofSacct = command.equals("sacct") && SACCT_SHORT.containsKey(option);
      if (ofSacct || options.has(option, true, release)) {
        boolean separate = rest.isEmpty() && !options.has(option, false, release);
        String value = separate ? Objects.requireNonNullElse(words.pollFirst(), "") : rest;
        value(SACCT_SHORT.getOrDefault(option, option), value);
        return;
      }
    }
  }

  private void value(String option, String value) {
    if (option.equals("--json") || option.equals("--yaml")) {
      argument("data-parser " + value, option + "=" + value);
    } else if (command.equals("sacct") && option.matches("--(format|fields)")) {
      for (String field : value.replaceAll("%[^,]*", "").split(",", -1)) {
        argument("sacct-field " + field, "field " + field);
      }
    } else if (command.equals("sacct") && option.endsWith("time") && value.startsWith("now-")) {
      argument("time now-N", "time now-N");
    }
  }

  private void argument(String key, String what) {
    ARGUMENTS
        .find(key)
        .filter(row -> !row.worksIn(release))
        .ifPresent(row -> refuse(row, name(what)));
  }

  private Optional<Row> row(String option, boolean withValue) {
    return options.form(option, withValue).or(() -> options.form(option, !withValue));
  }

  private void refuse(Row row, String what) {
    Optional<Release> next = row.arrivesAfter(release);
    Rule rule = Rules.get(next.isPresent() ? "script.option-new" : "script.option-removed");
    Finding finding = rule.error(subject, row.absence(what, release));
    findings.add(
        row.advice().isEmpty() ? finding : finding.withRemedy(row.advice() + " " + rule.remedy()));
  }

  private String name(String option) {
    return command + " " + option;
  }

  private static String stem(String option) {
    return option.replace('_', '-').replaceFirst("s$", "");
  }

  /** A variable or a template's placeholder, which may well hold further options. */
  private static boolean isVariable(String word) {
    return word.matches("(?i)\\$\\{?\\w*(opt|arg|flag).*");
  }
}
