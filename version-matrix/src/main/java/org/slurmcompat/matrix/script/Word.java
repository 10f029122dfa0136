package org.slurmcompat.matrix.script;

import java.util.regex.Pattern;

/**
 * One argument of a command.
 *
 * @param text with {@link #HOLE} and a name wherever a variable or a template will put something
 * @param inferred whether it came from a variable, which may hold something else when it runs
 */
record Word(String text, int line, boolean inferred) {
  /** A character for private use, which no script holds. */
  static final String HOLE = "\uE000";

  private static final int SHOWN = 60;
  private static final Pattern OPTIONS = Pattern.compile("(?i)" + HOLE + "\\w*(opt|arg|flag).*");

  Word(String text, int line) {
    this(text, line, false);
  }

  Word withText(String part) {
    return new Word(part, line, inferred);
  }

  boolean hasHole() {
    return text.contains(HOLE);
  }

  /** Whether this is what the command will get, letter for letter. */
  boolean isExact() {
    return !inferred && !hasHole();
  }

  /** Whether it is a variable whose name suggests further options. */
  boolean hidesOptions() {
    return OPTIONS.matcher(text).matches();
  }

  String baseName() {
    return text.substring(text.lastIndexOf('/') + 1);
  }

  /** The text for a message. */
  String shown() {
    return (text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text).replace(HOLE, "$");
  }
}
