package org.slurmcompat.matrix.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

/** Judges the {@code #SBATCH} lines and the Slurm commands of a script, which it never runs. */
public final class ScriptCheck {
  /** Slurm's own default limit for a batch script. Callers read no more than this. */
  public static final int MAX_BYTES = 4 << 20;

  private static final String DIRECTIVE = "#SBATCH";
  private static final Pattern ASSIGNMENT = Pattern.compile("\\w+=.*");

  /** Words after which a command's name is still to come. */
  private static final Set<String> PREFIXES =
      Set.of(
          "if", "then", "elif", "else", "while", "until", "do", "!", "{", "time", "exec", "eval",
          "command", "env", "nohup", "sudo");

  private final String subject;
  private final Release release;
  private final List<Finding> findings = new ArrayList<>();
  private boolean usesSlurm;
  private boolean inHeader = true;

  private ScriptCheck(String subject, Release release) {
    this.subject = subject;
    this.release = release;
  }

  /** Empty if the text has neither a directive nor a Slurm command. */
  public static Optional<Verdict> check(String subject, String text, Release release) {
    ScriptCheck check = new ScriptCheck(subject, release);
    StringBuilder pending = new StringBuilder();
    int number = 0;
    int start = 1;
    for (String line : (text.replaceFirst("^\uFEFF", "") + "\n\n").lines().toList()) {
      number++;
      if (line.endsWith("\\") && !line.stripLeading().startsWith("#")) {
        pending.append(line, 0, line.length() - 1);
      } else {
        check.line(pending + line, start);
        pending.setLength(0);
        start = number + 1;
      }
    }
    return check.usesSlurm ? Optional.of(Verdict.of(check.findings)) : Optional.empty();
  }

  private void line(String line, int number) {
    if (line.startsWith(DIRECTIVE)) {
      directive(line.substring(DIRECTIVE.length()), number);
    } else if (line.contains("#!/")) {
      // A script inside another, such as a here-document or a portal's template, starts afresh.
      inHeader = true;
    } else if (!line.isBlank() && !line.stripLeading().startsWith("#")) {
      inHeader = false;
      ShellLine.commands(line).forEach(words -> command(words, number));
    }
  }

  private void directive(String rest, int number) {
    for (Finding finding : judge("sbatch", ShellLine.words(rest))) {
      findings.add((inHeader ? finding : late(finding)).atLine(number));
    }
  }

  /** sbatch stops reading at the first command, though a template may put the line above it. */
  private Finding late(Finding finding) {
    Severity severity = finding.severity() == Severity.ERROR ? Severity.WARNING : Severity.NOTE;
    String message = finding.message() + " (sbatch skips this line if a command precedes it)";
    return finding.rule().finding(severity, subject, message).withRemedy(finding.remedy());
  }

  private void command(List<String> words, int number) {
    int at = 0;
    while (at < words.size() - 1 && precedesName(words, at)) {
      at++;
    }
    String name = words.get(at).substring(words.get(at).lastIndexOf('/') + 1);
    judge(name, words.subList(at + 1, words.size())).forEach(f -> findings.add(f.atLine(number)));
  }

  private static boolean precedesName(List<String> words, int at) {
    String word = words.get(at);
    return PREFIXES.contains(word)
        || ASSIGNMENT.matcher(word).matches()
        || (at > 0 && (word.startsWith("-") || words.get(at - 1).equals("-u")));
  }

  private List<Finding> judge(String command, List<String> arguments) {
    Optional<Options> options = Options.of(command);
    usesSlurm |= options.isPresent();
    return options
        .map(known -> new CommandCheck(subject, command, known, arguments, release).run())
        .orElse(List.of());
  }
}
