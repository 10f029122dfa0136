package org.slurmcompat.it.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Writes job scripts from directives.txt, with the slips that people make in them. */
public final class Mutator {
  private static final List<String> STRAY =
      List.of(
          "minutes",
          "G",
          "2",
          "-",
          "--",
          ":",
          "hetjob",
          "# note",
          "#note",
          "(optional)",
          "\"\"",
          "it's",
          "\\",
          "= 1");
  private static final List<String> OTHER_LINES =
      List.of(
          "",
          "  ",
          "# a comment",
          "##SBATCH --share",
          " #SBATCH --share",
          "# SBATCH --share",
          "#sbatch --share",
          "#SBATCH",
          "#SBATCH hetjob",
          "#SBATCH packjob",
          "#SLURM --nice",
          "#SLURM settings",
          "#SBATCHED",
          "set -e");
  private static final String CHARACTERS = "0123456789-:,.=@+ \t\"'#\\abGMk$_";

  /** An option up to its value, and some values; "%" in a quoted value stands for a space. */
  private record Directive(String option, List<String> values) {}

  private final List<Directive> directives = new ArrayList<>();
  private final Random random;

  public Mutator(long seed) {
    random = new Random(seed);
    try (InputStream in = requireNonNull(Mutator.class.getResourceAsStream("directives.txt"))) {
      new String(in.readAllBytes(), UTF_8).lines().forEach(this::learn);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public List<String> scripts(int count) {
    return Stream.generate(this::script).limit(count).toList();
  }

  private void learn(String line) {
    int end = line.startsWith("--") ? line.indexOf('=') + 1 : line.indexOf(' ') + 1;
    String option = end == 0 ? line : line.substring(0, end);
    List<String> values =
        Arrays.stream(line.substring(option.length()).split(" ", -1))
            .map(value -> value.matches(".*[\"'\\\\].*") ? value.replace('%', ' ') : value)
            .toList();
    directives.add(new Directive(option, values));
  }

  private String script() {
    List<String> lines = new ArrayList<>();
    // These options are judged together, and would seldom meet by chance.
    List<Directive> choices =
        random.nextInt(8) == 0
            ? directives.stream()
                .filter(it -> it.option().matches(".*(gpu|gres=|nodes=|ntasks=).*"))
                .toList()
            : directives;
    for (int i = 1 + random.nextInt(5); i > 0; i--) {
      Directive directive = any(choices);
      lines.add(directive.option() + any(directive.values()));
    }
    int chosen = random.nextInt(lines.size());
    lines.set(chosen, mutated(lines.get(chosen)));
    lines.replaceAll(line -> "#SBATCH " + line);
    if (random.nextInt(4) == 0) {
      lines.add(random.nextInt(lines.size() + 1), any(OTHER_LINES));
    }
    String text = "#!/bin/bash\n" + String.join("\n", lines) + "\n\nhostname\n";
    return switch (random.nextInt(60)) {
      case 0 -> text.replace("\n", "\r\n");
      case 1 -> "\n" + text;
      case 2 -> text.substring(text.indexOf('\n') + 1);
      case 3 -> "\uFEFF" + text;
      case 4 -> text.replaceFirst("\n#SBATCH (?=.*\n\n)", " ");
      default -> text;
    };
  }

  private String mutated(String line) {
    int at = random.nextInt(line.length());
    int inValue = Math.min(line.length(), Math.max(at, line.indexOf('=') + 1));
    char character = CHARACTERS.charAt(random.nextInt(CHARACTERS.length()));
    return switch (random.nextInt(16)) {
      case 0, 1 -> line + " " + any(STRAY);
      case 2 -> line.replaceFirst("=", any(List.of(" ", " = ", "= ", "==", "")));
      case 3 -> line.replaceFirst("[= ].*", any(List.of("", "=")));
      case 4 -> line.substring(0, at) + line.substring(at + 1);
      case 5, 6 -> line.substring(0, inValue) + character + line.substring(inValue);
      case 7 -> line.replaceFirst("(?<=--...)[\\w-]{1,4}(?==|$)", "");
      case 8 ->
          line.startsWith("--") ? line.substring(1) : line.replaceFirst(" ", any(List.of("", "=")));
      case 9 ->
          random.nextBoolean()
              ? line.toUpperCase(Locale.ROOT)
              : line.replaceFirst("(?<=\\w)-", "_");
      case 10 -> line.replaceFirst("=(.*)", any(List.of("=\"$1\"", "='$1'", "=\\$VALUE", "=$1,")));
      case 11 -> line.replaceFirst("--", "\u2013");
      default -> line;
    };
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
