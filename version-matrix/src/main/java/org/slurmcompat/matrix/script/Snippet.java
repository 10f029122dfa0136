package org.slurmcompat.matrix.script;

import java.util.ArrayList;
import java.util.List;

/**
 * A piece of a file, such as a string or a here-document.
 *
 * @param lastLine bounds the count of lines, since a string can spell line breaks as escapes
 * @param guessed whether it only looks like shell text, and could be prose
 */
record Snippet(String text, int firstLine, int lastLine, boolean guessed) {
  static Snippet whole(String text) {
    return new Snippet(text, 1, Integer.MAX_VALUE, false);
  }

  static Snippet guess(String text, int line) {
    return new Snippet(text, line, line, true);
  }

  Snippet withText(String other) {
    return new Snippet(other, firstLine, lastLine, guessed);
  }

  /** The file's line for a line of this text, counted from 0. */
  int line(int index) {
    return Math.min(firstLine + index, lastLine);
  }

  List<Word> lines() {
    List<Word> lines = new ArrayList<>();
    for (String each : text.split("\n", -1)) {
      lines.add(new Word(each, line(lines.size())));
    }
    return lines;
  }
}
