package org.slurmcompat.matrix.conf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The bytes of one file, for changes that leave all others as they are.
 *
 * @param bytes one character for each byte
 */
public record ConfText(String bytes) {
  private static final Pattern LINE = Pattern.compile("[^\\n]*+\\n|[^\\n]++");
  private static final String VALUE = "\"[^\"]*+\"|(?:\\\\[ \\t]*+\\r?\\n|\\\\.|[^\\s#\\\\])++";

  public static ConfText read(Path file, ConfRoot root) throws IOException {
    return new ConfText(new String(root.read(file, ConfReader.MAX_BYTES), ISO_8859_1));
  }

  /** The lines as a person reads them, without their endings. */
  public List<String> shown() {
    return LINE.matcher(new String(bytes.getBytes(ISO_8859_1), UTF_8))
        .results()
        .map(line -> line.group().replaceFirst("\\r?\\n\\z", ""))
        .toList();
  }

  /** Turns an entry's line into a comment, under another that says why. */
  public ConfText without(Entry entry, String why) {
    return editing(
        entry.place().line(),
        text ->
            comment(why)
                + LINE.matcher(text).replaceAll(it -> Matcher.quoteReplacement("#" + it.group())));
  }

  /** Replaces an entry's key and value, and keeps what stands around them. */
  public ConfText with(Entry entry, String key, String value) {
    Pattern pair =
        Pattern.compile(
            "(?<![\\w.])%s(\\s*+[-+*/]?=\\s*+)(?:%s)".formatted(Pattern.quote(entry.key()), VALUE));
    return editing(
        entry.place().line(),
        text ->
            pair.matcher(text)
                .replaceFirst(
                    it ->
                        Matcher.quoteReplacement(
                            key + it.group(1) + raw(ConfWriter.escaped(value)))));
  }

  /** Adds a setting below the entry that starts at a line. */
  public ConfText withBelow(int line, String key, String value) {
    return editing(line, text -> ended(text) + setting(key, value));
  }

  public ConfText withAtTheEnd(String why, String key, String value) {
    return new ConfText(ended(bytes) + comment(why) + setting(key, value));
  }

  /** Puts a comment above a line. */
  public ConfText withComment(int line, String comment) {
    return editing(line, text -> comment(comment) + text);
  }

  /** Changes the physical lines that make up the logical one. */
  private ConfText editing(int line, UnaryOperator<String> change) {
    List<String> lines = new ArrayList<>();
    LINE.matcher(bytes).results().forEach(it -> lines.add(it.group()));
    int first = Math.min(line - 1, lines.size());
    int end = first;
    for (boolean more = true; more && end < lines.size(); end++) {
      more = ConfLines.continues(lines.get(end));
    }
    return new ConfText(
        String.join("", lines.subList(0, first))
            + change.apply(String.join("", lines.subList(first, end)))
            + String.join("", lines.subList(end, lines.size())));
  }

  private String setting(String key, String value) {
    return key + "=" + raw(ConfWriter.escaped(value)) + ending();
  }

  private String comment(String text) {
    return "# " + raw(text.replaceAll("\\p{Cc}", " ")) + ending();
  }

  private String ended(String text) {
    return text.isEmpty() || text.endsWith("\n") ? text : text + ending();
  }

  private String ending() {
    return bytes.contains("\r\n") ? "\r\n" : "\n";
  }

  private static String raw(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }
}
