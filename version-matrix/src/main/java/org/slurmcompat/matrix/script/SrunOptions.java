package org.slurmcompat.matrix.script;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The options in a line that srun has accepted, by their long names. Those of the program that it
 * runs, such as the {@code -c} of {@code bash -c}, are not among them.
 */
public final class SrunOptions {
  private static final Options KNOWN = Options.of("srun").orElseThrow();
  private static final String NAME = "--job-name";

  private final Map<String, String> given = new HashMap<>();
  private final String name;

  // Worked out once, because a line may have very many words.
  private final String endOfPath;
  private final List<String> namingOptions;
  private final long spacesInName;

  private SrunOptions(String name) {
    this.name = name;
    endOfPath = "/" + name;
    namingOptions = List.of("-J" + name, NAME + "=" + name);
    spacesInName = name.chars().filter(each -> each == ' ').count();
  }

  /**
   * Reads those of all components of a heterogeneous line.
   *
   * @param line the words with a space between each two, and without their quotes
   * @param name of the job or step. It is the program's or that of {@code -J}, and so tells where
   *     the options go on after a value that holds a space.
   */
  public static SrunOptions in(@Nullable String line, @Nullable String name) {
    SrunOptions options = new SrunOptions(name == null ? "" : name);
    if (line != null) {
      for (String component : line.substring(line.indexOf(' ') + 1).split(" : ", -1)) {
        options.read(List.of(component.split(" ", -1)));
      }
    }
    return options;
  }

  public boolean hasAny(String... options) {
    return Arrays.stream(options).anyMatch(given::containsKey);
  }

  /** The last value of an option, which is an empty text if it stood alone. */
  public Optional<String> value(String option) {
    return Optional.ofNullable(given.get(option));
  }

  private void read(List<String> component) {
    Deque<String> words = new ArrayDeque<>(component);
    boolean isNameAhead =
        component.stream().anyMatch(word -> isProgram(word) || isNameOption(word));
    while (!words.isEmpty()) {
      String word = words.removeFirst();
      if (word.equals("--")) {
        return;
      } else if (word.startsWith("--")) {
        longOption(word, words);
      } else if (word.startsWith("-")) {
        shortOptions(word, words);
      } else if (!isNameAhead || isProgram(word) || hasAny(NAME)) {
        return;
      }
    }
  }

  private boolean isProgram(String word) {
    return !name.isEmpty() && (word.equals(name) || word.endsWith(endOfPath));
  }

  private boolean isNameOption(String word) {
    return !name.isEmpty() && namingOptions.contains(word);
  }

  private void longOption(String word, Deque<String> rest) {
    String[] parts = word.split("=", 2);
    // Any other is a plugin's.
    KNOWN.meanings(parts[0]).stream()
        .findFirst()
        .ifPresent(option -> take(option, parts.length > 1 ? parts[1] : null, rest));
  }

  private void shortOptions(String word, Deque<String> rest) {
    for (int i = 1; i < word.length(); i++) {
      String option = "-" + word.charAt(i);
      if (KNOWN.form(option, true).isPresent()) {
        take(option, i + 1 < word.length() ? word.substring(i + 1) : null, rest);
        return;
      }
      if (KNOWN.form(option, false).isPresent()) {
        take(option, null, rest);
      }
    }
  }

  private void take(String option, @Nullable String attached, Deque<String> rest) {
    boolean isSeparate = attached == null && KNOWN.form(option, false).isEmpty() && !rest.isEmpty();
    String value = isSeparate ? rest.removeFirst() : attached == null ? "" : attached;
    String meant = Options.launchersName(option);
    given.put(meant, value);
    if (meant.equals(NAME) && name.startsWith(value + " ")) {
      for (long i = 0; i < spacesInName && !rest.isEmpty(); i++) {
        rest.removeFirst();
      }
    }
  }
}
