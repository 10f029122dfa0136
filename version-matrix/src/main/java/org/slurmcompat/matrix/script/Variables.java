package org.slurmcompat.matrix.script;

import java.util.HashMap;
import java.util.Map;

/** What a file last assigned to each of its variables, read from top to bottom. */
final class Variables {
  private static final int MAX_VALUE_CHARS = 4096;

  private final Map<String, Word> values = new HashMap<>();

  /** Bounds the text that expansion adds, whatever the file repeats. */
  private int charsLeft = ScriptCheck.MAX_BYTES;

  void set(String name, Word value) {
    if (value.text().length() > MAX_VALUE_CHARS) {
      values.remove(name);
    } else {
      values.put(name, new Word(value.text(), value.line(), true));
    }
  }

  /** The value, or else a hole on line 0. */
  Word expand(String name) {
    Word value = values.get(name);
    if (value == null || value.text().isEmpty() || value.text().length() > charsLeft) {
      return new Word(Word.HOLE + name, 0);
    }
    charsLeft -= value.text().length();
    return value;
  }
}
