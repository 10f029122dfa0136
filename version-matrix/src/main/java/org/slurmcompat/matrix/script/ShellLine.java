package org.slurmcompat.matrix.script;

import java.util.ArrayList;
import java.util.List;

/** Splits one line of shell text into its simple commands. Nothing is expanded or run. */
final class ShellLine {
  private static final int MAX_DEPTH = 32;

  private final String text;
  private final List<List<String>> commands = new ArrayList<>();
  private int at;

  private ShellLine(String text) {
    this.text = text;
  }

  /** The words of each command, those inside {@code $(...)} and backquotes included. */
  static List<List<String>> commands(String line) {
    ShellLine reader = new ShellLine(line);
    reader.readUntil('\n', 0);
    return reader.commands;
  }

  /** The words of an {@code #SBATCH} line, in which only quotes and comments are special. */
  static List<String> words(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (int i = 0; i < line.length() && (quote != 0 || line.charAt(i) != '#'); i++) {
      char c = line.charAt(i);
      if (c == '\\' && i + 1 < line.length()) {
        word.append(line.charAt(++i));
      } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (quote == 0 && Character.isWhitespace(c)) {
        endWord(word, words);
      } else {
        word.append(c);
      }
    }
    endWord(word, words);
    return words;
  }

  private void readUntil(char closer, int depth) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (quote != 0 && c == quote) {
        quote = 0;
      } else if (quote == '\'') {
        word.append(c);
      } else if (c == '\\' && at < text.length()) {
        word.append(text.charAt(at++));
      } else if (quote == 0 && c == closer) {
        break;
      } else if (depth < MAX_DEPTH && (c == '`' || (c == '$' && text.startsWith("(", at)))) {
        at += c == '$' ? 1 : 0;
        readUntil(c == '$' ? ')' : '`', depth + 1);
        word.append('$');
      } else if (quote != 0) {
        word.append(c);
      } else if (c == '"' || c == '\'') {
        quote = c;
      } else if (c == '#' && word.isEmpty()) {
        at = text.length();
      } else if (Character.isWhitespace(c)) {
        endWord(word, words);
      } else if (";|&()".indexOf(c) >= 0) {
        endCommand(word, words);
      } else {
        word.append(c);
      }
    }
    endCommand(word, words);
  }

  private void endCommand(StringBuilder word, List<String> words) {
    endWord(word, words);
    if (!words.isEmpty()) {
      commands.add(List.copyOf(words));
      words.clear();
    }
  }

  private static void endWord(StringBuilder word, List<String> words) {
    if (!word.isEmpty()) {
      words.add(word.toString());
      word.setLength(0);
    }
  }
}
