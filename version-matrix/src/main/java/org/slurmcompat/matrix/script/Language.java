package org.slurmcompat.matrix.script;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of text file in which Slurm's commands are sought. */
public enum Language {
  SHELL(
      "#",
      "sh|bash|zsh|ksh|t?csh|fish|sbatch|sb|slurm|slr|sl|job|batch|sub|pbs|env|def|\\w*rc|\\w*profile|\\w*aliases|login"),
  PYTHON("#", "py|smk|r|jl"),
  /** Perl, and Ruby, which quotes as Perl does. */
  PERL("#", "pl|pm|rb"),
  LUA("--", "lua"),
  /** The languages with comments in C's manner. */
  CURLY("//", "nf|config|groovy|js|ts|go|php"),
  SETTINGS("#", "ya?ml|json|toml|ini|cfg|conf|service|sls"),
  MAKE("#", "mk|make"),
  CRONTAB("#", "s?cron|s?crontab"),
  TCL("#", "tcl");

  private static final Pattern TEMPLATE =
      Pattern.compile("(?i)\\.(j2|jinja2?|erb|in|tpl|tmpl|template|example)$");
  private static final Pattern INTERPRETER = Pattern.compile("\uFEFF?#!.*");
  private static final Pattern HEAD = Pattern.compile("(?m)^\uFEFF?(?:#SBATCH|[ \\t]*+[^#\\s])");

  private final String comment;
  private final Pattern endings;

  Language(String comment, String endings) {
    this.comment = comment;
    this.endings = Pattern.compile("(?is).*\\.(" + endings + ")");
  }

  /** Tells by a file's first line, or else by its name or its start. Empty for prose and data. */
  public static Optional<Language> of(String fileName, String start) {
    String name = TEMPLATE.matcher(fileName).replaceFirst("");
    Matcher first = INTERPRETER.matcher(start);
    Matcher head = HEAD.matcher(start);
    if (first.lookingAt()) {
      return Optional.of(ofInterpreter(first.group()));
    }
    if (head.find() && head.group().endsWith("#SBATCH")) {
      return Optional.of(name.endsWith(".py") ? PYTHON : SHELL);
    }
    return Arrays.stream(values())
        .filter(language -> language.endings.matcher(name).matches())
        .findFirst()
        .or(() -> ofPlainName(name, start));
  }

  static boolean isTemplate(String fileName) {
    return TEMPLATE.matcher(fileName).find();
  }

  String comment() {
    return comment;
  }

  private static Language ofInterpreter(String line) {
    return Stream.of(
            Map.entry("python|Rscript|julia|snakemake", PYTHON),
            Map.entry("perl|ruby", PERL),
            Map.entry("lua", LUA),
            Map.entry("node|php|groovy|nextflow", CURLY),
            Map.entry("make", MAKE),
            Map.entry("tclsh", TCL),
            Map.entry("ansible", SETTINGS))
        .filter(each -> Pattern.compile("[/ ](" + each.getKey() + ")[^/]*$").matcher(line).find())
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(SHELL);
  }

  private static Optional<Language> ofPlainName(String name, String start) {
    if (start.startsWith("#%Module")) {
      return Optional.of(TCL);
    } else if (name.matches("(GNUm|[Mm])akefile(\\..*)?")) {
      return Optional.of(MAKE);
    } else if (name.equals("Snakefile")) {
      return Optional.of(PYTHON);
    } else if (name.contains(".")
        || name.matches("(?s)[A-Z_-]+|(?i:changelog|readme|copyright).*")) {
      return Optional.empty();
    }
    // Such as /etc/profile, /etc/default/x, a Dockerfile, and the files of /etc/cron.d.
    return Optional.of(name.contains("cron") || AsShell.isCrontab(start) ? CRONTAB : SHELL);
  }
}
