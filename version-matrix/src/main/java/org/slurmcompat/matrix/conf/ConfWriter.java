package org.slurmcompat.matrix.conf;

import java.util.List;
import org.slurmcompat.matrix.Release;

/** Builds the text of a slurm.conf that holds only what one release understands. */
final class ConfWriter {
  private static final int WIDTH = 96;

  private final Release release;
  private final StringBuilder text = new StringBuilder();

  ConfWriter(Release release) {
    this.release = release;
  }

  void comment(String comment) {
    text.append("# ").append(comment.replaceAll("\\R", " ")).append('\n');
  }

  /** Writes a comment with a heading, and the words on lines below it. */
  void commentedList(String heading, List<String> words) {
    comment(heading + ":");
    String line = " ";
    for (String word : words) {
      if (!line.isBlank() && line.length() + word.length() > WIDTH) {
        comment(line);
        line = " ";
      }
      line += " " + word;
    }
    comment(line);
  }

  /** Writes the key, unless the release lacks it. */
  void set(String key, String value) {
    if (Vocabulary.key(key).orElseThrow().worksIn(release)) {
      text.append(pair(key, value)).append('\n');
    }
  }

  /** Writes a line that describes nodes. */
  void record(String key, String name, List<Entry> attributes) {
    text.append(pair(key, name));
    attributes.forEach(entry -> text.append(' ').append(pair(entry.key(), entry.value())));
    text.append('\n');
  }

  /** Writes a line of nodes and the address of each. */
  void nodes(String names, String addresses) {
    text.append("%s NodeAddr=%s\n".formatted(pair("NodeName", names), addresses));
  }

  String text() {
    return text.toString();
  }

  private static String pair(String key, String value) {
    return key + "=" + escaped(value);
  }

  static String escaped(String value) {
    String escaped = value.replace("\\", "\\\\").replace("#", "\\#");
    boolean bare = !value.isEmpty() && value.chars().noneMatch(Character::isWhitespace);
    return bare ? escaped : '"' + escaped + '"';
  }
}
