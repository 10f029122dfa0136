package org.slurmcompat.matrix.script;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.slurmcompat.matrix.Release;

/**
 * The words of one directive. Only quotes, backslashes and comments are special in it.
 *
 * @param quoted the words that have a quote or a backslash at their start
 */
record DirectiveWords(List<String> words, BitSet quoted, boolean openQuote) {
  private static final String SPACE = " \t\r\f\u000b";

  static DirectiveWords of(String line, Release release) {
    List<String> words = new ArrayList<>();
    BitSet quoted = new BitSet();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (int i = 0; i < line.length() && (quote != 0 || line.charAt(i) != '#'); i++) {
      char c = line.charAt(i);
      boolean opens = quote == 0 && (c == '"' || c == '\'');
      if (word.isEmpty() && (opens || c == '\\')) {
        quoted.set(words.size());
      }
      if (c == '\\') {
        if (i + 1 < line.length() && (quote != 0 || canEscape(line.charAt(i + 1), release))) {
          word.append(line.charAt(++i));
        }
      } else if (opens || c == quote) {
        quote = opens ? c : 0;
      } else if (quote != 0 || SPACE.indexOf(c) < 0) {
        word.append(c);
      } else if (!word.isEmpty()) {
        words.add(word.toString());
        word.setLength(0);
      } else if (quoted.get(words.size())) {
        // An empty word hides the rest of its line.
        break;
      }
    }
    if (!word.isEmpty() && quote == 0) {
      words.add(word.toString());
    }
    return new DirectiveWords(words, quoted, quote != 0);
  }

  boolean isBare(int index) {
    return !quoted.get(index);
  }

  private static boolean canEscape(char next, Release release) {
    return SPACE.indexOf(next) < 0 || (next == ' ' && release.isAtLeast(Release.V24_05));
  }
}
