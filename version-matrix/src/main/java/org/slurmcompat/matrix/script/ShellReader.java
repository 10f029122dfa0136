package org.slurmcompat.matrix.script;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the calls of Slurm's commands in shell text, behind whatever starts them. */
final class ShellReader implements ShellLexer.Listener {
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_][\\w-]*)(\\+?)=(.*)");

  /** Words after which a command's name is still to come. */
  private static final Set<String> KEYWORDS =
      Set.of(
          "if",
          "then",
          "elif",
          "else",
          "while",
          "until",
          "do",
          "!",
          "{",
          "export",
          "local",
          "declare",
          "readonly",
          "typeset",
          "set",
          "alias");

  /** Commands that run another, given as further words or as one. */
  private static final Pattern RUNNER =
      Pattern.compile(
          "time|exec|eval|command|env|nohup|sudo|su|runuser|ssh|pdsh|clush|xargs|parallel|watch|nice"
              + "|ionice|timeout|flock|stdbuf|setsid|chronic|trap|run-one|(ba|da|z|k|t?c)?sh|docker"
              + "|podman|singularity|apptainer|kubectl|compat|RUN|CMD|alias|set-alias");

  private static final Set<String> PRINTERS = Set.of("echo", "printf", "puts");
  private static final Set<String> MENTIONERS =
      Set.of("grep", "man", "which", "type", "hash", "pgrep");

  private final Review review;
  private final boolean guessed;

  ShellReader(Review review, boolean guessed) {
    this.review = review;
    this.guessed = guessed;
  }

  static void read(Review review, Snippet text) {
    if (text.text().contains("$") || ScriptCheck.mentionsSlurm(text.text())) {
      ShellLexer.read(text, review.variables, new ShellReader(review, text.guessed()));
    }
  }

  @Override
  public void command(List<Word> words) {
    int at = 0;
    while (at < words.size() && precedesName(words, at)) {
      at++;
    }
    if (at == words.size()) {
      return;
    }
    List<Word> call = words.subList(at, words.size());
    String name = call.get(0).baseName();
    if (Review.isCommand(name)) {
      review.call(call, guessed);
    } else if (RUNNER.matcher(name).matches() || words.get(0).text().equals("alias")) {
      runBy(call.subList(1, call.size()));
    } else if (PRINTERS.contains(name)) {
      call.forEach(this::printed);
    } else if (name.equals("setenv") && call.size() > 2) {
      Settings.assigned(review, call.get(1).text(), call.get(2));
    }
  }

  @Override
  public void document(List<Word> words, Snippet body) {
    String text = body.text();
    List<String> names = words.stream().map(Word::baseName).toList();
    if (names.stream().anyMatch(name -> name.matches("(python|perl|lua|ruby)[\\d.]*"))) {
      review.nested(() -> ProgramReader.read(review, body, Language.PYTHON));
    } else if (text.contains("#!/")
        || text.contains("#SBATCH")
        || names.stream()
            .anyMatch(name -> name.equals("sbatch") || RUNNER.matcher(name).matches())) {
      review.nested(() -> read(review, body.withText(text.replace("\\$", "$"))));
    }
  }

  private boolean precedesName(List<Word> words, int at) {
    Word word = words.get(at);
    Matcher assignment = ASSIGNMENT.matcher(word.text());
    if (assignment.matches()) {
      String name = assignment.group(1);
      String before =
          assignment.group(2).isEmpty() ? "" : review.variables.expand(name).text() + " ";
      Word value = word.withText(assignment.group(3));
      review.variables.set(name, value.withText(before + value.text()));
      Settings.assigned(review, name, value);
      boolean alias = words.get(0).text().equals("alias");
      if (alias || value.text().matches("(?s)\\S+ +-.*")) {
        inner(value, guessed || !alias);
      }
      return true;
    }
    return KEYWORDS.contains(word.text()) || (at > 0 && word.text().startsWith("-"));
  }

  private void runBy(List<Word> rest) {
    for (int i = 0; i < rest.size(); i++) {
      Word word = rest.get(i);
      if (word.text().contains(" ") || word.text().contains("\n")) {
        inner(word, guessed);
      } else if (Review.isCommand(word.baseName())) {
        review.call(rest.subList(i, rest.size()), guessed);
        return;
      } else if (PRINTERS.contains(word.text()) || MENTIONERS.contains(word.text())) {
        return;
      }
    }
  }

  private void inner(Word word, boolean unsure) {
    int breaks = (int) word.text().chars().filter(c -> c == '\n').count();
    Snippet text =
        new Snippet(word.text(), word.line(), word.line() + breaks, unsure || word.inferred());
    review.nested(() -> read(review, text));
  }

  /** A script that is written line by line. */
  private void printed(Word word) {
    if (word.text().startsWith("#")) {
      String text = word.text().replace("\\n", "\n");
      Directives.ofFragment(review, Snippet.guess(text, word.line()));
    }
  }
}
