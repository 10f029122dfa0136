package org.slurmcompat.matrix.script;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites files whose commands are a shell's as shell text, line for line. */
final class AsShell {
  private static final Pattern CRON_TIMES =
      Pattern.compile(
          "(?m)^[ \\t]*+(?:@\\w++|(?:[\\d*][\\w*,/-]*+[ \\t]++){3}[\\w*,/-]++[ \\t]++[\\w*,/-]++)[ \\t]++");
  private static final Pattern MAKE_ASSIGNMENT =
      Pattern.compile("(?m)^(?:export )?(\\w++)[ \\t]*+[:?]{0,2}(\\+?)=[ \\t]*+([^\\n#]*+)");

  private AsShell() {}

  static boolean isCrontab(String text) {
    return CRON_TIMES.matcher(text).find();
  }

  /** A user's name may follow the times, as it may follow sudo. */
  static String crontab(String text) {
    return CRON_TIMES.matcher(text).replaceAll("sudo ");
  }

  static String makefile(String text) {
    String shell =
        text.replace("$(shell ", "$( ")
            .replaceAll("(?<!\\$)\\$\\((\\w++)\\)", "\\${$1}")
            .replace("$$", "$")
            .replaceAll("(?m)^\\t[@+-]*+(?!-)(?<!\\\\\\n\\t-{1,2})", "\t");
    return MAKE_ASSIGNMENT
        .matcher(shell)
        .replaceAll(
            found -> {
              String value = found.group(3).strip();
              boolean simple = !value.contains("\"") && !value.endsWith("\\");
              String quoted = simple ? '"' + value + '"' : " " + value;
              return Matcher.quoteReplacement(found.group(1) + found.group(2) + "=" + quoted);
            });
  }

  static String tcl(String text) {
    return text.replaceAll("\\[exec ([^\\]\\n]{0,500})]", "\\$($1)")
        .replaceAll("\\{(s[^{}\\n]{0,500})}", "'$1'");
  }
}
