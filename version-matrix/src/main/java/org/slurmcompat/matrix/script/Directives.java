package org.slurmcompat.matrix.script;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** Reads the {@code #SBATCH} lines of a script as one release's sbatch does. */
final class Directives {
  private static final Pattern MARK = Pattern.compile("#(SBATCH|SLURM)");
  private static final Pattern ANY_MARK = Pattern.compile("\\s*#(SBATCH|SCRON)(?=\\s|-)");
  private static final Pattern SHEBANG = Pattern.compile("#! ?/");

  private final Review review;
  private final boolean filledIn;
  private final boolean guessed;
  private final Pattern separator;
  private final List<Word> words = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();

  private Directives(Review review, boolean filledIn, boolean guessed) {
    this.review = review;
    this.filledIn = filledIn;
    this.guessed = guessed;
    this.separator =
        Pattern.compile(
            review.release == Release.V19_05 ? "packjob" : "packjob|hetjob",
            Pattern.CASE_INSENSITIVE);
  }

  /**
   * Judges the directives at the head of a file.
   *
   * @param filledIn whether something expands variables before sbatch gets the text
   * @return how many lines precede the first command, or 0 if none of them is a directive
   */
  static int ofHead(Review review, List<Word> lines, boolean filledIn) {
    Directives head = new Directives(review, filledIn, false);
    int end = 0;
    while (end < lines.size() && isComment(lines.get(end).text())) {
      end++;
    }
    List<Word> marked =
        lines.subList(0, end).stream().filter(it -> MARK.matcher(it.text()).lookingAt()).toList();
    // Other files have comments that start with #SLURM.
    if (marked.stream().noneMatch(line -> line.text().startsWith("#SBATCH"))) {
      return 0;
    }
    marked.forEach(line -> head.read(line.withText(MARK.matcher(line.text()).replaceFirst(""))));
    head.finish().forEach(review::add);
    return end;
  }

  /** Judges text that will become a job script, or a part of one. */
  static void ofFragment(Review review, Snippet text) {
    List<Word> lines = text.lines();
    int start = 0;
    while (start < lines.size() && lines.get(start).text().isBlank()) {
      start++;
    }
    ofBody(review, lines.subList(start, lines.size()), true, text.guessed());
  }

  /**
   * Judges each directive alone, where it is not known which of them sbatch will read together.
   *
   * @param early whether no command has come before these lines
   */
  static void ofBody(Review review, List<Word> lines, boolean early, boolean guessed) {
    boolean read = early;
    for (Word line : lines) {
      Matcher mark = ANY_MARK.matcher(line.text());
      if (mark.lookingAt()) {
        Directives one = new Directives(review, true, guessed);
        one.read(line.withText(line.text().substring(mark.end())));
        boolean counts = read || mark.group(1).equals("SCRON");
        one.finish().forEach(finding -> review.add(counts ? finding : late(finding)));
      } else if (SHEBANG.matcher(line.text()).find()) {
        // A script inside another, such as a here-document or a portal's template, starts afresh.
        read = true;
      } else {
        read &= isComment(line.text()) || isTemplateLine(line.text());
      }
    }
  }

  private static boolean isComment(String line) {
    return line.isBlank() || line.stripLeading().startsWith("#");
  }

  private static boolean isTemplateLine(String line) {
    String filled = Placeholders.ofVariables(Placeholders.ofTemplates(line));
    return filled.stripLeading().startsWith(Word.HOLE);
  }

  /** sbatch stops reading at the first command, though a template may put the line above it. */
  private static Finding late(Finding finding) {
    boolean ofRelease = finding.rule().id().startsWith("script.option-");
    return finding
        .atMost(
            ofRelease && finding.severity() == Severity.ERROR ? Severity.WARNING : Severity.NOTE)
        .withMessage(finding.message() + " (sbatch skips this line if a command precedes it)");
  }

  private void read(Word line) {
    review.sawSlurm();
    String text = Placeholders.ofTemplates(line.text());
    text = filledIn ? Placeholders.ofVariables(text) : text;
    // Until 20.11 the separator of a heterogeneous job counts anywhere, even inside a job's name.
    if (review.release.isBefore(Release.V21_08) && separator.matcher(text).find()) {
      endOfJob();
      text = separator.matcher(text).replaceAll(" ");
      if (review.release.isBefore(Release.V20_11) && !text.isBlank()) {
        refuse(
            line,
            "a directive holds hetjob or packjob among other text",
            "Give that word a line of its own.");
      }
    }
    DirectiveWords split = DirectiveWords.of(text, review.release);
    for (int i = 0; i < split.words().size(); i++) {
      String word = split.words().get(i);
      if (separator.matcher(word).matches() && split.isBare(i)) {
        if (i == 0) {
          endOfJob();
        }
        return;
      }
      if (word.startsWith(":") && split.isBare(i)) {
        refuse(
            line,
            "a word of a directive starts with \":\"",
            "Separate the parts of a job with a line #SBATCH hetjob.");
        return;
      }
      words.add(line.withText(word));
    }
    if (split.openQuote()) {
      refuse(line, "a directive has a quote that is not closed", "Close it, or put \\ before it.");
    }
  }

  private void refuse(Word line, String message, String remedy) {
    findings.add(
        review
            .error("script.directive", line, "", message)
            .withRemedy(remedy)
            .atMost(guessed ? Severity.WARNING : Severity.ERROR));
  }

  private void endOfJob() {
    findings.addAll(CommandCheck.ofDirectives(review, words, guessed, !filledIn));
    words.clear();
  }

  private List<Finding> finish() {
    endOfJob();
    return findings;
  }
}
