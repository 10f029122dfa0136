package org.slurmcompat.matrix.script;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.matrix.script.ProgramLexer.Kind;
import org.slurmcompat.matrix.script.ProgramLexer.Token;

/**
 * Finds Slurm's commands in a program: in a string for a shell, in a list of arguments, and in what
 * is later appended to either.
 */
final class ProgramReader {
  /** What these get is for a person to read. */
  private static final Pattern MESSAGE =
      Pattern.compile(
          "(?i)print(f|ln)?|say|puts|die|croak|warn(ing)?|error|debug|info|critical|exception|exit|help"
              + "|log(_\\w+)?|user_msg|description|epilog|usage|\\w+(Error|Exception)");

  private static final Set<String> JOINS = Set.of("+", ".", "..");
  private static final Set<String> ASSIGNS = Set.of("=", ":=", "<-", ":", "=>");
  private static final Set<String> APPENDS = Set.of("+=", ".=", "<<");
  private static final Set<String> APPENDERS = Set.of("append", "extend", "push", "add");

  private static final int MAX_OPERAND_TOKENS = 40;
  private static final Token END = new Token(Kind.MARK, ";", 0, 0);

  private final Review review;
  private final Language language;
  private final List<Token> tokens;

  /** The command that each variable holds the start of. */
  private final Map<String, Word> commands = new HashMap<>();

  private int at;

  private ProgramReader(Review review, Language language, List<Token> tokens) {
    this.review = review;
    this.language = language;
    this.tokens = tokens;
  }

  static void read(Review review, Snippet text, Language language) {
    ProgramReader reader = new ProgramReader(review, language, ProgramLexer.tokens(text, language));
    while (reader.at < reader.tokens.size()) {
      reader.next();
    }
  }

  private void next() {
    int start = at;
    Token token = tokens.get(at);
    Word held = commands.get(bare(token));
    if (token.kind() == Kind.NAME && held != null && appended(held)) {
      return;
    }
    if (token.kind() == Kind.MARK || (token.kind() == Kind.NAME && !startsWithCommand(token))) {
      at++;
      return;
    }
    Snippet value = expression();
    Word word = new Word(value.text(), token.line());
    Optional<String> target = assignedTo(start);
    target.ifPresent(name -> assign(name, word, start));
    if (Review.isCommand(word.baseName()) && !word.text().contains(" ") && peek(0).is(",")) {
      List<Word> call = new ArrayList<>(List.of(word));
      call.addAll(elements());
      review.call(call, true);
    } else if (peek(0).is(",")
        && peek(1).kind() == Kind.STRING
        && word.text().matches("S\\w+_FORMAT2?")) {
      Settings.assigned(review, word.text(), new Word(peek(1).text(), token.line()));
    } else if (!isDocumentation(start)) {
      Directives.ofFragment(review, value);
      if (!isMessage(start)) {
        ShellReader.read(review, value);
      }
    }
  }

  /** A name whose value is a command, such as SACCT in [SACCT, "-X"] or in SACCT + " -X". */
  private boolean startsWithCommand(Token name) {
    boolean used =
        peek(1).is(",") || (peek(1).kind() == Kind.MARK && JOINS.contains(peek(1).text()));
    return used
        && commands.containsKey(bare(name))
        && !review.variables.expand(bare(name)).hasHole();
  }

  private void assign(String name, Word value, int start) {
    if (!tokens.get(start - 1).opens() || !peek(0).is(",")) {
      review.variables.set(name, value);
    }
    Settings.assigned(review, name, value);
    Word first = value.withText(value.text().strip().split("\\s", 2)[0]);
    if (Review.isCommand(first.baseName())) {
      commands.put(name, first);
    } else {
      commands.remove(name);
    }
    // The rest of a list of options.
    for (int i = 0;
        value.text().startsWith("-")
            && peek(i).is(",")
            && peek(i + 1).kind() == Kind.STRING
            && tokens.get(start - 1).opens();
        i += 2) {
      Settings.assigned(review, name, new Word(filled(peek(i + 1)), peek(i + 1).line()));
    }
  }

  /** Reads {@code cmd += ...}, {@code cmd.append(...)}, {@code push @cmd, ...} and the like. */
  private boolean appended(Word command) {
    int skipped;
    if (peek(1).kind() == Kind.MARK && APPENDS.contains(peek(1).text())) {
      skipped = 2;
    } else if (peek(1).is(".") && APPENDERS.contains(peek(2).text())) {
      skipped = 3;
    } else if (peek(1).is("=") && peek(2).is(peek(0).text()) && JOINS.contains(peek(3).text())) {
      skipped = 4;
    } else if (peek(1).is(",")
        && Stream.of(-1, -2).anyMatch(i -> peek(i).is("push") || peek(i).is("insert"))) {
      skipped = 2;
    } else {
      return false;
    }
    at += skipped;
    List<Word> more = elements();
    if (more.size() == 1) {
      Word rest = more.get(0);
      ShellReader.read(review, Snippet.guess(command.text() + " " + rest.text(), rest.line()));
    } else {
      review.call(Stream.concat(Stream.of(command), more.stream()).toList(), true);
    }
    return true;
  }

  /** The rest of a list, with the lists inside it. What is no string becomes a hole. */
  private List<Word> elements() {
    List<Word> words = new ArrayList<>();
    int depth = 0;
    boolean expected = true;
    while (at < tokens.size() && depth >= 0 && !peek(0).is(";")) {
      Token token = peek(0);
      if (token.opens() && expected) {
        depth++;
        at++;
      } else if (token.closes()) {
        depth--;
        at++;
        // In ["sacct"] + ["-X"] the list goes on.
        if (peek(0).is("+") && peek(1).is("[")) {
          depth++;
          at += 2;
          expected = true;
        }
      } else if (token.is(",")) {
        expected = true;
        at++;
      } else if (!expected || peek(1).is("=")) {
        break;
      } else if (token.is("c") && peek(1).is("(")) {
        at++;
      } else {
        boolean named = token.kind() != Kind.STRING;
        words.add(new Word(expression().text(), token.line(), named));
        expected = false;
      }
    }
    return words;
  }

  /** Strings and names that are joined into one text. */
  private Snippet expression() {
    int first = peek(0).line();
    StringBuilder text = new StringBuilder();
    while (true) {
      Token token = peek(0);
      at++;
      text.append(token.kind() == Kind.STRING ? filled(token) : operand(token));
      boolean adjacent =
          token.kind() == Kind.STRING
              && peek(0).kind() == Kind.STRING
              && language == Language.PYTHON;
      boolean method = peek(0).is(".") && (language != Language.PERL || peek(2).is("("));
      if (!method
          && peek(0).kind() == Kind.MARK
          && JOINS.contains(peek(0).text())
          && !peek(1).is("[")) {
        at++;
      } else if (!adjacent) {
        int last = peek(-1).lastLine();
        skipFormatting();
        return new Snippet(text.toString(), first, Math.max(first, last), true);
      }
    }
  }

  /** Passes over {@code % value} and {@code .format(...)}, unless they hold strings. */
  private void skipFormatting() {
    if (peek(0).is("%") && peek(1).kind() == Kind.NAME) {
      at += 2;
      operand(peek(-1));
    } else if (peek(0).is(".") && peek(1).is("format")) {
      operand(peek(0));
    }
  }

  private String operand(Token token) {
    String name = bare(token);
    int start = at;
    while (true) {
      if (peek(0).is(".") && peek(1).kind() == Kind.NAME && language != Language.PERL) {
        name = peek(1).text();
        at += 2;
      } else if (!peek(0).opens() || peek(0).line() != peek(-1).lastLine() || !skipBrackets()) {
        boolean plain = at == start || peek(-1).kind() == Kind.NAME;
        return plain && token.kind() == Kind.NAME
            ? review.variables.expand(name).text()
            : Word.HOLE;
      }
    }
  }

  private boolean skipBrackets() {
    int depth = 0;
    for (int i = 0; i < MAX_OPERAND_TOKENS; i++) {
      depth += peek(i).opens() ? 1 : peek(i).closes() ? -1 : 0;
      if (peek(i).kind() == Kind.STRING && ScriptCheck.mentionsSlurm(peek(i).text())) {
        return false;
      }
      if (depth == 0) {
        at += i + 1;
        return true;
      }
    }
    return false;
  }

  private String filled(Token string) {
    return Placeholders.ofTemplates(string.text(), review.variables);
  }

  /** The variable or key to which the value at {@code start}, or the list that it opens, goes. */
  private Optional<String> assignedTo(int start) {
    int mark = start - 1;
    mark -= mark > 0 && tokens.get(mark).opens() ? 1 : 0;
    if (mark < 1) {
      return Optional.empty();
    }
    if (tokens.get(mark).kind() == Kind.NAME) {
      // Nextflow writes clusterOptions '--x' with no mark between.
      return Optional.of(tokens.get(mark).text()).filter("clusterOptions"::equals);
    }
    if (tokens.get(mark).kind() != Kind.MARK || !ASSIGNS.contains(tokens.get(mark).text())) {
      return Optional.empty();
    }
    // As in os.environ["SACCT_FORMAT"] = ...
    return Optional.of(
        bare(tokens.get(mark > 1 && tokens.get(mark - 1).closes() ? mark - 2 : mark - 1)));
  }

  /** A string that is a whole statement, as Python's documentation is. */
  private boolean isDocumentation(int start) {
    if (language != Language.PYTHON) {
      return false;
    }
    Token before = peek(start - at - 1);
    boolean ofRule = before.is(":") && peek(start - at - 2).is("shell");
    return !ofRule
        && (start == 0 || before.lastLine() < tokens.get(start).line())
        && (before.kind() != Kind.MARK || before.is(":") || before.closes() || start == 0)
        && !peek(0).is(",");
  }

  private boolean isMessage(int start) {
    Token before = peek(start - at - 1);
    Token callee = before.is("(") || before.is("=") ? peek(start - at - 2) : before;
    callee = callee.is("STDERR") ? peek(start - at - 2) : callee;
    return callee.kind() == Kind.NAME && MESSAGE.matcher(callee.text()).matches();
  }

  private Token peek(int ahead) {
    return at + ahead >= 0 && at + ahead < tokens.size() ? tokens.get(at + ahead) : END;
  }

  private static String bare(Token name) {
    return name.text().startsWith("$") || name.text().startsWith("@")
        ? name.text().substring(1)
        : name.text();
  }
}
