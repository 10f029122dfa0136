package org.slurmcompat.matrix.script;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what a template or a format string will fill in into holes. */
final class Placeholders {
  /** Jinja, ERB, Template Toolkit, Python's and Ruby's strings, Autoconf. Not the shell's ${x}. */
  private static final Pattern TEMPLATE =
      Pattern.compile(
          "\\{\\{[^\\n]{0,200}?}}|\\{%[^\\n]{0,200}?%}|<%[^\\n]{0,200}?%>|\\[%[^\\n]{0,200}?%]"
              + "|(?<!\\$)[#%]?\\{(?:[A-Za-z_][\\w.\\[\\]'\"():!/*+-]{0,80}|\\d{0,2}(?::\\w{1,5})?)}"
              + "|%\\(\\w{1,40}\\)[sd]|@[A-Za-z_]\\w{0,40}@|\\b__[A-Z]\\w{0,40}__");

  private static final Pattern VARIABLE =
      Pattern.compile(
          "\\$(?:\\{[^}\\n]{0,200}}|\\([^\\n]{0,200}\\)|\\w+)|`[^`\\n]{0,200}`|%0?\\d?[sdi]");

  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

  private Placeholders() {}

  static String ofTemplates(String text, Variables known) {
    return TEMPLATE.matcher(text).replaceAll(found -> quoted(known.expand(nameIn(found))));
  }

  static String ofTemplates(String text) {
    return TEMPLATE.matcher(text).replaceAll(found -> Word.HOLE + nameIn(found));
  }

  /** For text that a shell or printf writes out, so that sbatch never sees these. */
  static String ofVariables(String text) {
    return VARIABLE.matcher(text).replaceAll(found -> Word.HOLE + nameIn(found));
  }

  private static String quoted(Word value) {
    return Matcher.quoteReplacement(value.text());
  }

  private static String nameIn(MatchResult found) {
    Matcher name = NAME.matcher(found.group());
    String last = "";
    while (name.find()) {
      last = name.group();
    }
    return last;
  }
}
