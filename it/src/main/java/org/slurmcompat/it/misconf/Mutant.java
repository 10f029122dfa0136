package org.slurmcompat.it.misconf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A site's files after some changes.
 *
 * @param file the one that was changed
 */
record Mutant(Map<String, List<String>> files, String file, List<String> changes) {
  List<String> lines() {
    return Objects.requireNonNullElse(files.get(file), List.of());
  }

  Mutant with(List<String> lines, String change) {
    return with(file, lines, change);
  }

  Mutant with(String name, List<String> lines, String change) {
    Map<String, List<String>> changed = new TreeMap<>(files);
    changed.put(name, lines);
    List<String> history = new ArrayList<>(changes);
    history.add(change);
    return new Mutant(changed, file, history);
  }

  Mutant adding(String text) {
    List<String> lines = new ArrayList<>(lines());
    lines.addAll(List.of(text.split(" ; ", -1)));
    return with(lines, "add " + text);
  }

  Mutant replacing(int index, String... texts) {
    List<String> lines = new ArrayList<>(lines());
    String old = lines.remove(index);
    lines.addAll(index, List.of(texts));
    return with(lines, "%s -> %s".formatted(old, List.of(texts)));
  }

  void writeTo(Path directory) throws IOException {
    Files.createDirectories(directory);
    for (Map.Entry<String, List<String>> each : files.entrySet()) {
      Files.write(directory.resolve(each.getKey()), each.getValue());
    }
  }

  @Override
  public String toString() {
    return file + ": " + String.join(", then ", changes);
  }
}
