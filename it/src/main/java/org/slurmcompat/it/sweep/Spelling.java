package org.slurmcompat.it.sweep;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of it/sweeps/spellings.txt: an option to add to a line.
 *
 * @param options matches from the start of a line to the end of the options that it joins
 */
record Spelling(Pattern options, String option) {
  private static final Pattern OF_JOB =
      Pattern.compile(
          "^.*?\\bs(run|alloc|batch)\\b.*?(?= (probe|env|srun|bash|:|--wrap|--multi-prog|/opt/\\S+) )");
  private static final Pattern OF_STEP =
      Pattern.compile("^.*\\bsrun\\b.*?(?= (probe|--multi-prog) )");
  private static final Pattern ENTRY = Pattern.compile("(job|step) +(-.*)");
  private static final Pattern FACT = Pattern.compile("\\{(\\S+) (\\S+)}");

  /** Those for which this run gave a value, with that value filled in. */
  static List<Spelling> from(Outcome run) {
    return DataFile.lines("spellings.txt").stream()
        .map(Spelling::parse)
        .flatMap(spelling -> spelling.filledIn(run).stream())
        .distinct()
        .toList();
  }

  private static Spelling parse(String text) {
    Matcher entry = ENTRY.matcher(text);
    if (!entry.matches()) {
      throw new IllegalArgumentException("a spelling needs job or step, and an option: " + text);
    }
    return new Spelling(entry.group(1).equals("job") ? OF_JOB : OF_STEP, entry.group(2));
  }

  private Optional<Spelling> filledIn(Outcome run) {
    Matcher fact = FACT.matcher(option);
    if (!fact.find()) {
      return Optional.of(this);
    }
    return run.subjects().keySet().stream()
        .filter(subject -> subject.startsWith(fact.group(1) + " "))
        .findFirst()
        .map(subject -> run.fact(subject, fact.group(2)))
        .map(value -> new Spelling(options, option.replace(fact.group(), value)));
  }

  /** The same line if it has no such command. */
  Line addTo(Line line) {
    String added = "$0" + Matcher.quoteReplacement(" " + option);
    return Line.of(line.origin(), options.matcher(line.text()).replaceFirst(added));
  }
}
