package org.slurmcompat.abi.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;

/** The version matrix as lines of text or of Markdown. */
final class GridTable {
  private static final String CAPTION = "Rows are clients, and columns are controllers.";

  private GridTable() {}

  static List<String> text(Grid grid) {
    List<String> lines = new ArrayList<>(List.of("", CAPTION, ""));
    for (List<String> row : rows(grid, GridTable::letter)) {
      lines.add(row.stream().map("%-6s"::formatted).collect(Collectors.joining()).stripTrailing());
    }
    lines.addAll(List.of("", "N native   g through the gateway   X broken"));
    return lines;
  }

  static List<String> markdown(Grid grid) {
    List<String> lines = new ArrayList<>(List.of("", CAPTION, ""));
    rows(grid, Wording::lowerCase).forEach(row -> lines.add("| " + String.join(" | ", row) + " |"));
    lines.add(4, "|---".repeat(Release.values().length + 1) + "|");
    return lines;
  }

  private static List<List<String>> rows(Grid grid, Function<Grid.State, String> word) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(row("", Arrays.stream(Release.values()).map(Release::toString)));
    for (Release client : Release.values()) {
      Stream<Grid.Cell> cells = grid.cells().stream().filter(cell -> cell.client() == client);
      rows.add(row(client.toString(), cells.map(Grid.Cell::state).map(word)));
    }
    return rows;
  }

  private static List<String> row(String heading, Stream<String> cells) {
    return Stream.concat(Stream.of(heading), cells).toList();
  }

  private static String letter(Grid.State state) {
    return switch (state) {
      case NATIVE -> "  N";
      case GATEWAY -> "  g";
      case BROKEN -> "  X";
    };
  }
}
