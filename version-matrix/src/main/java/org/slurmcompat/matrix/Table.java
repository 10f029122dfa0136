package org.slurmcompat.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The {@code *.table} resources: rows of cells with {@code |} between them, and comments. */
public final class Table {
  private Table() {}

  /** Loads a resource of {@code owner}'s package. Cells that a row leaves off are empty. */
  public static List<List<String>> rows(Class<?> owner, String resource, int columns) {
    try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> (line + "|".repeat(columns)).split("\\|", -1))
          .map(cells -> Arrays.stream(cells, 0, columns).map(String::strip).toList())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a cell of spans with commas between them. */
  public static Set<Release> releases(String cell) {
    Set<Release> releases = EnumSet.noneOf(Release.class);
    Arrays.stream(cell.split(","))
        .filter(span -> !span.isEmpty())
        .map(ReleaseSpan::parse)
        .forEach(span -> releases.addAll(EnumSet.range(span.first(), span.last())));
    return releases;
  }
}
