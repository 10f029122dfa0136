package org.slurmcompat.matrix.script;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds commands in YAML, JSON, TOML, INI and systemd files. It goes by lines, because sites keep
 * these as templates, which no parser of their format takes.
 */
final class SettingsReader {
  private static final Pattern LINE =
      Pattern.compile(
          "(\\s*+)(-\\s++)?(?:(\"\\w[\\w .-]{0,99}\"|\\w[\\w.-]{0,99})\\s*+(?::(?=[\\s\"\\[]|$)|=)\\s*+)?(.*)");
  private static final Pattern BLOCK = Pattern.compile("[|>][+-]?\\d?(\\s+#.*)?");

  /** What these keys hold is for a person to read. */
  private static final Pattern PROSE =
      Pattern.compile("(?i)name|description|help|label|title|msg|comment|summary");

  private final Review review;
  private final List<Word> lines;
  private String parent = "";
  private int at;

  private SettingsReader(Review review, List<Word> lines) {
    this.review = review;
    this.lines = lines;
  }

  static void read(Review review, Snippet text) {
    SettingsReader reader = new SettingsReader(review, text.lines());
    while (reader.at < reader.lines.size()) {
      reader.next();
    }
  }

  private void next() {
    Word line = lines.get(at++);
    Matcher parts = LINE.matcher(line.text());
    if (!parts.matches() || parts.group(4).startsWith("#")) {
      return;
    }
    String value = parts.group(4).strip();
    boolean keyed = parts.group(3) != null;
    parent = keyed ? parts.group(3).replace("\"", "") : parent;
    int indent = keyed ? parts.start(3) : parts.end(1);
    if (!keyed && parts.group(2) != null && Review.isCommand(item(line).baseName())) {
      sequence(line, indent);
    } else if (BLOCK.matcher(value).matches()) {
      String body = deeper(indent).stripIndent();
      judge(value.startsWith(">") ? body.replace("\n", " \\\n") : body, line.line() + 1);
    } else if (value.matches("(?s)[\"'\\[{].*") && !value.matches("(?s)\\{[{%].*")) {
      structured(keyed ? "\"" + parent + "\" = " + value : value, line, indent);
    } else if (value.isEmpty() && keyed && at < lines.size() && isPlainValue(lines.get(at))) {
      judge(deeper(indent).replace("\\\n", "\n").replace("\n", " \\\n"), line.line() + 1);
    } else if (!value.isEmpty()) {
      // A plain value may go on in the lines below, after a backslash or without one.
      String rest = keyed && !value.startsWith("-") ? deeper(indent) : "";
      StringBuilder whole = new StringBuilder(value);
      rest.lines()
          .forEach(
              more ->
                  whole
                      .append(whole.charAt(whole.length() - 1) == '\\' ? "\n" : " \\\n")
                      .append(more));
      judge(whole.toString().replaceFirst("^[-@+!]+/", "/"), line.line());
    }
  }

  private static boolean isPlainValue(Word line) {
    Matcher parts = LINE.matcher(line.text());
    return parts.matches()
        && parts.group(2) == null
        && parts.group(3) == null
        && parts.group(4).matches("[\\w/].*");
  }

  /** Quoted values and lists are written as programs write them. */
  private void structured(String assignment, Word line, int indent) {
    if (PROSE.matcher(parent).matches()) {
      return;
    }
    String text =
        assignment.contains("[") && !assignment.contains("]")
            ? assignment + "\n" + list(indent)
            : assignment;
    if (text.matches("(?s)[^\\[]*\\[[^\"']*")) {
      text = text.replaceAll("(?<=[\\[,])\\s*+([^,\\]\\n]++)", "\"$1\"");
    }
    String keyed =
        assignment.startsWith("\"" + parent + "\" = ") ? text : "\"" + parent + "\" = " + text;
    ProgramReader.read(
        review, new Snippet(keyed, line.line(), lines.size(), true), Language.PYTHON);
  }

  /** The lines of a list of plain items, which lie deeper than its key. */
  private String list(int indent) {
    int start = at;
    String items = deeper(indent);
    if (items.contains("{\n") || items.contains("\": ")) {
      at = start;
      return "";
    }
    return items;
  }

  /** A command with one argument on each line. */
  private void sequence(Word first, int indent) {
    List<Word> call = new ArrayList<>(List.of(item(first)));
    String mark = " ".repeat(indent) + "- ";
    while (at < lines.size()
        && lines.get(at).text().startsWith(mark)
        && !Review.isCommand(item(lines.get(at)).text().split(" ", 2)[0])) {
      call.add(item(lines.get(at++)));
    }
    if (call.size() > 1) {
      review.call(call, true);
    }
  }

  private static Word item(Word line) {
    String text = line.text().strip().substring(1).strip().replaceFirst("^([\"'])(.*)\\1$", "$2");
    return line.withText(Placeholders.ofTemplates(text));
  }

  private String deeper(int indent) {
    StringBuilder text = new StringBuilder();
    while (at < lines.size()) {
      String line = lines.get(at).text();
      if (!line.isBlank() && line.length() - line.stripLeading().length() <= indent) {
        break;
      }
      text.append(text.isEmpty() ? "" : "\n").append(line.isEmpty() ? " " : line);
      at++;
    }
    return text.toString();
  }

  private void judge(String value, int line) {
    if (!PROSE.matcher(parent).matches()) {
      Snippet text = new Snippet(Placeholders.ofTemplates(value), line, lines.size(), true);
      Settings.assigned(review, parent, new Word(text.text(), line));
      Directives.ofFragment(review, text);
      ShellReader.read(review, text);
    }
  }
}
