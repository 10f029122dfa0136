package org.slurmcompat.matrix.script;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmCommands;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

/** Judges the directives and the Slurm commands of a script or a tool, which it never runs. */
public final class ScriptCheck {
  /** Slurm's own default limit for a batch script. Callers read no more than this. */
  public static final int MAX_BYTES = 4 << 20;

  private static final Pattern MENTION =
      Pattern.compile(
          "#SCRON|(?<![A-Za-z])(?i:%s|smap)|%s"
              .formatted(String.join("|", SlurmCommands.NAMES), Settings.NAMES));

  private ScriptCheck() {}

  /** Whether a text is worth reading more closely. */
  static boolean mentionsSlurm(String text) {
    return MENTION.matcher(text).find();
  }

  /** Judges shell text. Empty if it has neither a directive nor a Slurm command. */
  public static Optional<Verdict> check(String subject, String text, Release release) {
    return check(subject, text, Language.SHELL, release);
  }

  /** The same for a file in any language. {@code subject} ends with the file's name. */
  public static Optional<Verdict> check(
      String subject, String text, Language language, Release release) {
    if (!mentionsSlurm(text)) {
      return Optional.empty();
    }
    Review review = new Review(subject, release);
    Snippet whole = Snippet.whole(text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n"));
    List<Word> lines = whole.lines();
    boolean template = Language.isTemplate(subject);
    int head = language == Language.SETTINGS ? 0 : Directives.ofHead(review, lines, template);
    boolean late =
        language == Language.SHELL && text.startsWith("#!") && text.contains("\n#SBATCH");
    if ((head > 0 || late) && !template) {
      format(review, text, head < lines.size());
    }
    switch (language) {
      case SHELL, MAKE, CRONTAB, TCL -> {
        Directives.ofBody(review, lines.subList(head, lines.size()), head == 0 || template, false);
        ShellLexer.read(
            whole.withText(asShell(whole.text(), language)),
            review.variables,
            new ShellReader(review, false));
      }
      case SETTINGS -> SettingsReader.read(review, whole);
      case PYTHON, PERL, LUA, CURLY -> ProgramReader.read(review, whole, language);
    }
    return review.verdict();
  }

  private static String asShell(String text, Language language) {
    return switch (language) {
      case MAKE -> AsShell.makefile(text);
      case CRONTAB -> AsShell.crontab(text);
      case TCL -> AsShell.tcl(text);
      default -> Placeholders.ofTemplates(text);
    };
  }

  /** What sbatch demands of a job script as a whole. */
  private static void format(Review review, String text, boolean hasCommands) {
    if (text.startsWith("\uFEFF")) {
      review.add(malformed(review, text, 0, "starts with a byte order mark"));
    } else if (!text.startsWith("#!")) {
      // Directives alone may be a header that other files take in.
      review.add(
          malformed(review, text, 0, "has directives, but does not start with #!")
              .atMost(hasCommands ? Severity.ERROR : Severity.WARNING));
    }
    if (text.contains("\r\n")) {
      review.add(malformed(review, text, text.indexOf("\r\n"), "has DOS line breaks (CRLF)"));
    }
    if (text.contains("\0")) {
      review.add(malformed(review, text, text.indexOf('\0'), "holds a NUL character"));
    }
  }

  private static Finding malformed(Review review, String text, int offset, String fault) {
    int line = 1 + (int) text.substring(0, offset).chars().filter(c -> c == '\n').count();
    return review.error("script.format", new Word("", line), "", "the job script " + fault);
  }
}
