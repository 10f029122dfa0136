package org.slurmcompat.matrix.conf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Turns the text of a file into logical lines: no comments, no escapes, continuations joined. */
final class ConfLines {
  /** A logical line and the place where it starts. */
  record Line(String text, Place place) {}

  private ConfLines() {}

  static List<Line> of(String content, Path file) {
    List<Line> lines = new ArrayList<>();
    StringBuilder pending = new StringBuilder();
    int number = 0;
    int start = 1;
    // To Slurm a carriage return is a blank, and ends no line.
    for (String physical : (content + "\n\n").split("\r?\n", -1)) {
      number++;
      if (!appendContinues(physical, pending)) {
        if (!pending.toString().isBlank()) {
          lines.add(new Line(pending.toString().stripTrailing(), new Place(file, start)));
        }
        pending.setLength(0);
        start = number + 1;
      }
    }
    return lines;
  }

  static boolean continues(String physical) {
    return appendContinues(physical, new StringBuilder());
  }

  /** Appends what a physical line means, and tells whether the next one belongs to it. */
  private static boolean appendContinues(String line, StringBuilder to) {
    for (int i = 0; i < line.length() && line.charAt(i) != '#'; i++) {
      if (line.charAt(i) == '\\' && endsAt(line, ++i)) {
        return true;
      }
      to.append(line.charAt(i));
    }
    return false;
  }

  /** Whether only blanks, perhaps with a comment after them, follow a backslash. */
  private static boolean endsAt(String line, int from) {
    int next = from;
    while (next < line.length() && Character.isWhitespace(line.charAt(next))) {
      next++;
    }
    return next == line.length() || (next > from && line.charAt(next) == '#');
  }
}
