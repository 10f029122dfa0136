package org.slurmcompat.abi.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.slurmcompat.matrix.Release;

/**
 * The version matrix: one cell for each client release and controller release.
 *
 * @param isSubject whether the report is about the matrix itself, so that not only HTML shows it
 */
public record Grid(List<Cell> cells, boolean isSubject) {

  /** How a client reaches a controller. */
  public enum State {
    NATIVE,
    GATEWAY,
    BROKEN
  }

  /** {@code marked} cells are the pairs that the report is about. */
  public record Cell(Release client, Release controller, State state, boolean marked) {}

  /** {@code state} takes the client's release, then the controller's. */
  public static Grid of(BiFunction<Release, Release, State> state) {
    List<Cell> cells = new ArrayList<>();
    for (Release client : Release.values()) {
      for (Release controller : Release.values()) {
        cells.add(new Cell(client, controller, state.apply(client, controller), false));
      }
    }
    return new Grid(cells, false);
  }

  public Grid asSubject() {
    return new Grid(cells, true);
  }

  public Grid marking(Release client, Release controller) {
    return new Grid(
        cells.stream()
            .map(
                cell ->
                    cell.client() == client && cell.controller() == controller
                        ? new Cell(client, controller, cell.state(), true)
                        : cell)
            .toList(),
        isSubject);
  }
}
