package org.slurmcompat.matrix.script;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a program into strings, names and marks: enough to see what it passes to a command. */
final class ProgramLexer {
  enum Kind {
    STRING,
    NAME,
    MARK
  }

  record Token(Kind kind, String text, int line, int lastLine) {
    boolean is(String mark) {
      return kind != Kind.STRING && text.equals(mark);
    }

    boolean opens() {
      return is("(") || is("[") || is("{");
    }

    boolean closes() {
      return is(")") || is("]") || is("}");
    }
  }

  private static final Pattern NAME = Pattern.compile("[$@]?#?\\w++");
  private static final Pattern MARK = Pattern.compile("(?s)\\+=|\\.=|=>|:=|<-|<<|==|=~|\\.\\.|.");
  private static final Pattern QUOTE = Pattern.compile("([rRbBfFuU]{0,2})(\"\"\"|'''|[\"'`])");
  private static final Pattern PERL_QUOTE = Pattern.compile("(?:q|%)([qwx]?)([(\\[{/|!])");
  private static final Pattern LONG_BRACKET = Pattern.compile("(--)?\\[(={0,9})\\[");
  private static final Pattern HERE = Pattern.compile("<<<?[~-]?[\"']?([A-Z_]\\w*)[\"']?");

  private final Snippet snippet;
  private final String text;
  private final Language language;
  private final List<Token> tokens = new ArrayList<>();
  private final Map<Integer, String> documents = new LinkedHashMap<>();
  private int at;
  private int breaks;

  private ProgramLexer(Snippet snippet, Language language) {
    this.snippet = snippet;
    this.text = snippet.text();
    this.language = language;
  }

  static List<Token> tokens(Snippet snippet, Language language) {
    ProgramLexer lexer = new ProgramLexer(snippet, language);
    while (lexer.at < lexer.text.length()) {
      lexer.next();
    }
    return lexer.tokens;
  }

  private void next() {
    char c = text.charAt(at);
    if (c == '\n') {
      moveTo(at + 1);
      readDocuments();
    } else if (Character.isWhitespace(c) || text.startsWith("\\\n", at)) {
      moveTo(at + 1);
    } else if (!string() && !comment()) {
      Optional<MatchResult> name = find(NAME);
      MatchResult found = name.or(() -> find(MARK)).orElseThrow();
      add(name.isPresent() ? Kind.NAME : Kind.MARK, found.group(), found.end());
    }
  }

  private boolean comment() {
    if (text.startsWith(language.comment(), at)) {
      moveTo(before("\n", at));
    } else if (language == Language.CURLY && text.startsWith("/*", at)) {
      moveTo(before("*/", at) + 2);
    } else if (language == Language.PERL && text.regionMatches(at - 1, "\n=head", 0, 6)) {
      moveTo(before("\n=cut", at));
    } else {
      return false;
    }
    return true;
  }

  private boolean string() {
    return find(QUOTE).map(this::quoted).orElse(false)
        || (language == Language.LUA && find(LONG_BRACKET).map(this::bracketed).orElse(false))
        || (language == Language.PERL && find(PERL_QUOTE).map(this::delimited).orElse(false))
        || (language == Language.PERL && find(HERE).map(this::document).orElse(false));
  }

  private boolean quoted(MatchResult start) {
    String quote = start.group(2);
    // A stray quote, as in a regular expression, must not swallow the file.
    boolean spansLines =
        quote.length() == 3
            || quote.equals("`")
            || (language == Language.PERL && text.startsWith("#", start.end()));
    StringBuilder value = new StringBuilder();
    int i = start.end();
    if (text.startsWith("\\\n", i)) {
      i += 2;
      moveTo(i);
    }
    for (; i < text.length() && !text.startsWith(quote, i); i++) {
      char c = text.charAt(i);
      if (c == '\n' && !spansLines) {
        break;
      }
      if (c == '\\' && i + 1 < text.length()) {
        value.append(unescaped(text.charAt(++i)));
      } else {
        value.append(c);
      }
    }
    add(Kind.STRING, value.toString(), i + (text.startsWith(quote, i) ? quote.length() : 0));
    return true;
  }

  private static String unescaped(char c) {
    return switch (c) {
      case 'n' -> "\n";
      case 't' -> " ";
      case '\n' -> "";
      default -> String.valueOf(c);
    };
  }

  private boolean bracketed(MatchResult start) {
    String closer = "]" + start.group(2) + "]";
    int end = before(closer, start.end());
    if (start.group(1) == null) {
      add(Kind.STRING, text.substring(start.end(), end), end + closer.length());
    } else {
      moveTo(end + closer.length());
    }
    return true;
  }

  private boolean delimited(MatchResult start) {
    if (start.group().matches("%.|q[/|!]")) {
      return false;
    }
    char opener = start.group(2).charAt(0);
    int pair = "([{".indexOf(opener);
    char closer = pair < 0 ? opener : ")]}".charAt(pair);
    int end = start.end();
    for (int open = 1; end < text.length(); end++) {
      open += text.charAt(end) == closer ? -1 : text.charAt(end) == opener ? 1 : 0;
      if (open == 0) {
        break;
      }
    }
    String value = text.substring(start.end(), end).replace("\\n", "\n");
    add(Kind.STRING, start.group(1).equals("w") ? value.replace('\n', ' ') : value, end + 1);
    return true;
  }

  private boolean document(MatchResult start) {
    documents.put(tokens.size(), start.group(1));
    add(Kind.STRING, "", start.end());
    return true;
  }

  private void readDocuments() {
    documents.forEach(
        (index, name) -> {
          Matcher end = Pattern.compile("(?m)^[ \\t]*+" + name + ";?$").matcher(text);
          int stop = end.find(at) ? end.start() : text.length();
          String body = text.substring(at, stop);
          int first = snippet.line(breaks);
          moveTo(stop);
          tokens.set(index, new Token(Kind.STRING, body, first, snippet.line(breaks)));
        });
    documents.clear();
  }

  private Optional<MatchResult> find(Pattern pattern) {
    Matcher found = pattern.matcher(text).region(at, text.length());
    return found.lookingAt() ? Optional.of(found) : Optional.empty();
  }

  private int before(String mark, int from) {
    int found = text.indexOf(mark, from);
    return found < 0 ? text.length() : found;
  }

  private void add(Kind kind, String value, int end) {
    int first = snippet.line(breaks);
    moveTo(end);
    tokens.add(new Token(kind, value, first, snippet.line(breaks)));
  }

  private void moveTo(int end) {
    for (; at < Math.min(end, text.length()); at++) {
      breaks += text.charAt(at) == '\n' ? 1 : 0;
    }
  }
}
