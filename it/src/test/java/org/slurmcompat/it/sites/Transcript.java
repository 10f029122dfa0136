package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Result;

/**
 * The commands that a page of the manual shows, with what it says that they print. In an indented
 * block, a line with {@code $} is a user's command and one with {@code #} is root's.
 */
record Transcript(List<Command> commands) {
  private static final String INDENT = "    ";

  record Command(boolean asRoot, String line, List<String> shown) {
    /** An ellipsis stands for any text, and alone on its line for any number of lines. */
    Pattern printed() {
      String text = String.join("\n", shown).strip().replaceAll("(?m)\\n?^…$\\n?", "…");
      return Pattern.compile(
          Stream.of(text.split("…", -1)).map(Pattern::quote).collect(Collectors.joining(".*")),
          Pattern.DOTALL);
    }
  }

  static Transcript of(String page) throws IOException {
    List<Command> commands = new ArrayList<>();
    List<String> shown = new ArrayList<>();
    for (String line : Files.readAllLines(Lab.root().resolve(page))) {
      if (line.matches(INDENT + "[$#] .*")) {
        shown = new ArrayList<>();
        commands.add(new Command(line.startsWith(INDENT + "#"), line.strip().substring(2), shown));
      } else if (line.startsWith(INDENT) || line.isEmpty()) {
        shown.add(line.replaceFirst(INDENT, ""));
      } else {
        shown = new ArrayList<>();
      }
    }
    return new Transcript(commands);
  }

  /**
   * Runs the commands in order. A command may fail only where the page shows a refusal or a
   * verdict.
   *
   * @param run takes whether root is to run a script, and the script
   */
  void follow(BiFunction<Boolean, String, Result> run) {
    assertThat(commands).isNotEmpty();
    StringBuilder exported = new StringBuilder("exec 2>&1\n");
    for (Command command : commands) {
      Result result = run.apply(command.asRoot, exported + command.line);
      // A busy machine gives a check the time to report its progress.
      String printed = result.out().replaceAll("(?m)^\\d+ files scanned\\n", "").strip();
      assertThat(printed).as(command.line).matches(command.printed());
      boolean showsFailure =
          String.join("\n", command.shown).matches("(?s).*(INCOMPATIBLE|needs Slurm).*");
      assertThat(result.exit())
          .as("%s printed %s", command.line, result.out())
          .isEqualTo(showsFailure ? 1 : 0);
      if (command.line.startsWith("export ")) {
        exported.append(command.line).append('\n');
      }
    }
  }
}
