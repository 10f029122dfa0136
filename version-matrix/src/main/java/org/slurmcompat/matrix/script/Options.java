package org.slurmcompat.matrix.script;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;

/** The options of one command in every release. */
final class Options {
  private static final Map<String, Options> BY_COMMAND = load();

  /** The launchers' other spellings of the options whose values or company matter. */
  private static final Map<String, String> SYNONYMS =
      Map.ofEntries(
          Map.entry("-b", "--begin"),
          Map.entry("-B", "--extra-node-info"),
          Map.entry("-c", "--cpus-per-task"),
          Map.entry("-G", "--gpus"),
          Map.entry("-J", "--job-name"),
          Map.entry("-k", "--no-kill"),
          Map.entry("-m", "--distribution"),
          Map.entry("-n", "--ntasks"),
          Map.entry("-N", "--nodes"),
          Map.entry("-Q", "--quiet"),
          Map.entry("-s", "--oversubscribe"),
          Map.entry("-S", "--core-spec"),
          Map.entry("-t", "--time"),
          Map.entry("-v", "--verbose"),
          Map.entry("-w", "--nodelist"),
          Map.entry("-x", "--exclude"),
          Map.entry("--tasks-per-node", "--ntasks-per-node"),
          Map.entry("--ntasks-per-tres", "--ntasks-per-gpu"));

  /** By the option's spelling, with "=" after it for the form that has a value. */
  private final NavigableMap<String, Row> rows = new TreeMap<>();

  private Options() {}

  static Optional<Options> of(String command) {
    return Optional.ofNullable(BY_COMMAND.get(command));
  }

  /** The one name for all spellings of an option of sbatch, salloc or srun. */
  static String launchersName(String option) {
    return SYNONYMS.getOrDefault(option, option);
  }

  Optional<Row> form(String option, boolean withValue) {
    return Optional.ofNullable(rows.get(withValue ? option + "=" : option));
  }

  boolean has(String option, boolean withValue, Release release) {
    return form(option, withValue).filter(row -> row.worksIn(release)).isPresent();
  }

  boolean listsShortOnes() {
    return rows.containsKey("-V");
  }

  /** The options of a release that a word can mean: itself, or else all that it abbreviates. */
  List<String> meanings(String word, Release release) {
    return meanings(word, row -> row.worksIn(release));
  }

  /** The same over all releases. */
  List<String> meanings(String word) {
    return meanings(word, row -> true);
  }

  private List<String> meanings(String word, Predicate<Row> counts) {
    List<String> found =
        rows.tailMap(word).entrySet().stream()
            .takeWhile(entry -> entry.getKey().startsWith(word))
            .filter(entry -> counts.test(entry.getValue()))
            .map(entry -> entry.getKey().replace("=", ""))
            .distinct()
            .toList();
    return found.contains(word) ? List.of(word) : found;
  }

  private static Map<String, Options> load() {
    Map<String, Options> byCommand = new HashMap<>();
    for (Row row : NameTable.load(Options.class, "options.table", name -> name).rows()) {
      String[] parts = row.name().split(" ", -1);
      for (String command : parts[0].split(",", -1)) {
        byCommand.computeIfAbsent(command, unused -> new Options()).rows.put(parts[1], row);
      }
    }
    return byCommand;
  }
}
