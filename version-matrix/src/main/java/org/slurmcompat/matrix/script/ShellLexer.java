package org.slurmcompat.matrix.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits shell text into its simple commands. It expands known variables, and runs nothing. */
final class ShellLexer {
  private static final int MAX_DEPTH = 32;
  private static final Pattern NAME = Pattern.compile("\\w+|[@*#?$!-]");
  private static final Pattern BRACED = Pattern.compile("\\{(\\w*)(\\[[@*]])?([^}\\n]{0,200})}");
  private static final Pattern ARITHMETIC = Pattern.compile("\\(\\([^\\n]{0,200}?\\)\\)");
  private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_]\\w{0,80}\\+?=");
  private static final Pattern HERE =
      Pattern.compile("<-?[ \\t]*\\\\?['\"]?([A-Za-z_][\\w-]*)['\"]?");

  /** Receives what the text holds, in order. */
  interface Listener {
    void command(List<Word> words);

    /** A here-document, and the words before it. */
    void document(List<Word> words, Snippet body);
  }

  private record Pending(String end, List<Word> words) {}

  private final Snippet snippet;
  private final String text;
  private final Variables variables;
  private final Listener listener;
  private final List<Pending> documents = new ArrayList<>();
  private int at;
  private int counted;
  private int breaks;

  private ShellLexer(Snippet snippet, Variables variables, Listener listener) {
    this.snippet = snippet;
    this.text = snippet.text();
    this.variables = variables;
    this.listener = listener;
  }

  static void read(Snippet snippet, Variables variables, Listener listener) {
    new ShellLexer(snippet, variables, listener).new Level('\0', 0).read();
  }

  private int line() {
    for (; counted < Math.min(at, text.length()); counted++) {
      breaks += text.charAt(counted) == '\n' ? 1 : 0;
    }
    return snippet.line(breaks);
  }

  private Optional<MatchResult> take(Pattern pattern) {
    Matcher found = pattern.matcher(text).region(at, text.length());
    if (!found.lookingAt()) {
      return Optional.empty();
    }
    at = found.end();
    return Optional.of(found);
  }

  private int endOfLine() {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }

  private void readDocuments() {
    for (Pending document : documents) {
      int start = at;
      int first = line();
      int end = at;
      while (at < text.length()) {
        boolean last = text.substring(at, endOfLine()).strip().equals(document.end());
        at = Math.min(endOfLine() + 1, text.length());
        if (last) {
          break;
        }
        end = at;
      }
      listener.document(
          document.words(),
          new Snippet(text.substring(start, end), first, snippet.lastLine(), snippet.guessed()));
    }
    documents.clear();
  }

  /** The text up to {@code closer}: all of it, or one command substitution. */
  private final class Level {
    private final char closer;
    private final int depth;
    private final StringBuilder word = new StringBuilder();
    private List<Word> words = new ArrayList<>();
    private int wordLine;
    private boolean inferred;
    private boolean redirected;
    private boolean inArray;
    private char quote;

    Level(char closer, int depth) {
      this.closer = closer;
      this.depth = depth;
    }

    void read() {
      while (at < text.length()) {
        char c = text.charAt(at++);
        if (quote != 0 && c == quote) {
          quote = 0;
        } else if (quote == '\'') {
          append(c);
        } else if (c == '\\' && at < text.length()) {
          escaped(text.charAt(at++));
        } else if (quote == 0 && c == closer && !inArray) {
          break;
        } else if (c == '`' || c == '$') {
          expansion(c);
        } else if (quote != 0) {
          append(c);
        } else {
          unquoted(c);
        }
      }
      endCommand();
    }

    private void escaped(char c) {
      if (quote != 0 && "\"$`\\\n".indexOf(c) < 0) {
        append('\\');
      }
      if (c != '\n') {
        append(c);
      }
    }

    private void unquoted(char c) {
      if ((c == '"' || c == '\'') && text.indexOf(c, at) >= 0) {
        quote = c;
        begin();
      } else if (c == '#' && (wordLine == 0 || (inArray && text.charAt(at - 2) <= ' '))) {
        at = endOfLine();
      } else if (inArray) {
        inArray = c != ')';
        append(inArray && c != '\n' ? c : ' ');
      } else if (c == '(' && wordLine != 0 && text.charAt(at - 2) == '=') {
        inArray = true;
      } else if (c == '<' || c == '>') {
        redirection(c);
      } else if (";|&()\n".indexOf(c) >= 0) {
        endCommand();
        if (c == '\n') {
          readDocuments();
        } else if (c == '(') {
          at--;
          if (take(ARITHMETIC).isEmpty()) {
            at++;
          }
        }
      } else if (Character.isWhitespace(c)) {
        endWord();
      } else {
        append(c);
      }
    }

    private void redirection(char c) {
      if (word.length() == 1 && Character.isDigit(word.charAt(0))) {
        word.setLength(0);
        wordLine = 0;
      }
      endWord();
      Optional<MatchResult> here = c == '<' ? take(HERE) : Optional.empty();
      here.ifPresent(found -> documents.add(new Pending(found.group(1), words)));
      if (here.isEmpty()) {
        while (at < text.length() && "<>&".indexOf(text.charAt(at)) >= 0) {
          at++;
        }
        redirected = true;
      }
    }

    private void expansion(char c) {
      boolean substitution = c == '`' || text.startsWith("(", at);
      if (c == '$' && take(ARITHMETIC).isPresent()) {
        insert(new Word(Word.HOLE, 0), false);
      } else if (substitution && depth < MAX_DEPTH) {
        begin();
        at += c == '$' ? 1 : 0;
        new Level(c == '$' ? ')' : '`', depth + 1).read();
        word.append(Word.HOLE);
      } else {
        take(BRACED).ifPresentOrElse(this::braced, () -> plain(c));
      }
    }

    private void braced(MatchResult found) {
      Word value = variables.expand(found.group(1));
      if (value.hasHole() && found.group(3).matches(":?[-=][^$\"']+")) {
        value = new Word(found.group(3).replaceFirst(":?.", ""), line(), true);
      } else if (!found.group(3).matches("(:?[-=?].*)?")) {
        value = new Word(Word.HOLE + found.group(1), 0);
      }
      insert(value, quote == 0 || found.group(2) != null);
    }

    private void plain(char c) {
      take(NAME)
          .ifPresentOrElse(
              name -> insert(variables.expand(name.group()), quote == 0), () -> append(c));
    }

    /** A word from a variable is reported where the variable was set. */
    private void insert(Word value, boolean split) {
      boolean splits = split && !ASSIGNMENT.matcher(word).lookingAt();
      for (char c : value.text().toCharArray()) {
        if (splits && Character.isWhitespace(c)) {
          endWord();
        } else {
          append(c);
          inferred |= value.inferred();
          wordLine = value.inferred() ? value.line() : wordLine;
        }
      }
    }

    private void begin() {
      wordLine = wordLine == 0 ? line() : wordLine;
    }

    private void append(char c) {
      begin();
      word.append(c);
    }

    private void endWord() {
      if (wordLine != 0) {
        if (!redirected) {
          words.add(new Word(word.toString(), wordLine, inferred));
        }
        redirected = false;
      }
      word.setLength(0);
      wordLine = 0;
      inferred = false;
    }

    private void endCommand() {
      endWord();
      redirected = false;
      if (!words.isEmpty()) {
        listener.command(words);
        words = new ArrayList<>();
      }
    }
  }
}
