package org.slurmcompat.matrix.script;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** Judges the output fields that a command is asked for, from fields.table. */
final class Fields {
  /** These take any start of a field's name. */
  private static final Set<String> ABBREVIATING = Set.of("sacct", "sstat", "sshare");

  private static final Pattern LETTER = Pattern.compile("%\\.?\\d{0,4}([A-Za-z])");
  private static final Map<String, List<Row>> BY_COMMAND = load();

  private final Review review;
  private final String command;
  private final boolean guessed;

  Fields(Review review, String command, boolean guessed) {
    this.review = review;
    this.command = command;
    this.guessed = guessed;
  }

  /** Judges the value of an option, if that names fields. */
  List<Finding> ofOption(String option, Word value) {
    boolean format = Set.of("--format", "--fields", "-o").contains(option);
    if (!BY_COMMAND.containsKey(command)) {
      return List.of();
    }
    if (ABBREVIATING.contains(command)) {
      return format ? named(value, "%") : List.of();
    }
    if (option.equals("--Format") || (option.equals("-O") && !command.equals("sprio"))) {
      return named(value, ":");
    }
    // In a program's string, %s is far more likely the program's own.
    return format && !guessed ? lettered(value) : List.of();
  }

  /** sacctmgr and sreport take their fields as a word, and have others for each listing. */
  List<Finding> ofWord(Word word) {
    if (!word.text().regionMatches(true, 0, "format=", 0, "format=".length())) {
      return List.of();
    }
    return names(word.text().substring("format=".length()), "%")
        .flatMap(
            name ->
                review
                    .argument(command + "-field " + name, command + " field " + name, word)
                    .stream())
        .toList();
  }

  private List<Finding> named(Word value, String widthMark) {
    return names(value.text(), widthMark)
        .filter(name -> !name.equalsIgnoreCase("all"))
        .flatMap(name -> judge(name, value).stream())
        .toList();
  }

  private static Stream<String> names(String list, String widthMark) {
    return Arrays.stream(list.split(",", -1))
        .map(item -> item.split(widthMark, 2)[0].strip())
        .filter(name -> name.matches("[\\w.-]{1,40}"));
  }

  private List<Finding> lettered(Word value) {
    return LETTER
        .matcher(value.text())
        .results()
        .map(found -> "%" + found.group(1))
        .flatMap(
            letter ->
                rows().stream()
                    .filter(row -> row.name().equals(letter) && !row.worksIn(review.release))
                    .map(row -> review.absent(row, command + " field " + letter, letter, value)))
        .toList();
  }

  private Optional<Finding> judge(String name, Word at) {
    List<Row> meanings = rows().stream().filter(row -> means(name, row.name())).toList();
    if (meanings.stream().anyMatch(row -> row.worksIn(review.release))) {
      return Optional.empty();
    }
    String what = command + " field " + name;
    if (!meanings.isEmpty()) {
      return Optional.of(review.absent(meanings.get(0), what, name, at));
    }
    return Optional.of(
        review
            .error("script.value", at, name, what + " is in no release")
            .withRemedy("Check its spelling in the manual of %s.".formatted(command))
            .atMost(guessed || at.inferred() ? Severity.WARNING : Severity.ERROR));
  }

  private boolean means(String written, String field) {
    return ABBREVIATING.contains(command)
        ? field.regionMatches(true, 0, written, 0, written.length())
        : field.equalsIgnoreCase(written);
  }

  private List<Row> rows() {
    return BY_COMMAND.getOrDefault(command, List.of());
  }

  private static Map<String, List<Row>> load() {
    Map<String, List<Row>> byCommand = new HashMap<>();
    for (Row row : NameTable.load(Fields.class, "fields.table", name -> name).rows()) {
      String[] parts = row.name().split(" ", -1);
      for (String name : parts[1].split(",", -1)) {
        byCommand
            .computeIfAbsent(parts[0], unused -> new ArrayList<>())
            .add(new Row(name, row.works(), row.ignored(), row.advice()));
      }
    }
    return byCommand;
  }
}
