package org.slurmcompat.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.slurmcompat.abi.report.Grid;
import org.slurmcompat.abi.report.Report;
import org.slurmcompat.codecs.coverage.Coverage;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.plan.Loss;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.software.UpgradePath;
import org.slurmcompat.matrix.software.Windows;

/** Slurm's windows and the codecs' reach, put together as reports. */
final class Matrix {
  private Matrix() {}

  static Grid.State state(Release client, Release controller) {
    if (controller.accepts(client)) {
      return Grid.State.NATIVE;
    }
    return new Coverage(client, controller).essentialsMissing().isEmpty()
        ? Grid.State.GATEWAY
        : Grid.State.BROKEN;
  }

  static Grid grid() {
    return Grid.of(Matrix::state);
  }

  static Report ofAllPairs() {
    Grid grid = grid().asSubject();
    List<Finding> broken =
        grid.cells().stream()
            .filter(cell -> cell.state() == Grid.State.BROKEN)
            .map(cell -> missing(new Coverage(cell.client(), cell.controller())))
            .toList();
    String title =
        "clients and controllers of %s to %s".formatted(Release.oldest(), Release.newest());
    return Report.of(title, Verdict.of(broken))
        .with("native", count(grid, Grid.State.NATIVE))
        .with("throughGateway", count(grid, Grid.State.GATEWAY))
        .with("broken", broken.size())
        .withGrid(grid);
  }

  static Report ofPair(Release client, Release controller) {
    Grid.State state = state(client, controller);
    Coverage coverage = new Coverage(client, controller);
    List<Finding> findings =
        switch (state) {
          case NATIVE -> List.of();
          case GATEWAY -> losses(coverage);
          case BROKEN -> List.of(missing(coverage));
        };
    String way = state == Grid.State.NATIVE ? "with no gateway" : "through the gateway";
    return Report.of("%s on %s, %s".formatted(client, controller, way), Verdict.of(findings))
        .with("state", state.name().toLowerCase(Locale.ROOT));
  }

  static Report ofUpgrade(Release from, Release to) {
    UpgradePath path = UpgradePath.between(from, to);
    return Report.of("the upgrade " + path, Verdict.CLEAN)
        .with("stops", path.stops().stream().map(Release::toString).toList())
        .with("orderAtEachStep", "slurmdbd, slurmctld, slurmd, commands, then the site's plugins")
        .with("commandsAcceptedAfterwards", Windows.accepted(to));
  }

  private static List<Finding> losses(Coverage coverage) {
    List<Finding> findings = new ArrayList<>();
    for (MessageLayout request : coverage.requestsLacking()) {
      findings.add(
          request.emulation() == null
              ? Rules.get("gateway.command").warning(request.commands(), "refused")
              : Rules.get("gateway.emulated").note(request.commands(), "emulated"));
    }
    coverage
        .losses(true)
        .forEach(
            (request, losses) -> {
              list(losses, true)
                  .map(names -> Rules.get("gateway.refused").warning(request.commands(), names))
                  .ifPresent(findings::add);
              list(losses, false)
                  .map(names -> Rules.get("gateway.dropped").note(request.commands(), names))
                  .ifPresent(findings::add);
            });
    coverage
        .losses(false)
        .forEach(
            (reply, losses) ->
                list(losses, false)
                    .map(names -> Rules.get("gateway.hidden").note(reply.name(), names))
                    .ifPresent(findings::add));
    return findings.stream().distinct().toList();
  }

  private static Optional<String> list(List<Loss> losses, boolean refused) {
    List<String> names =
        losses.stream().filter(loss -> loss.refused() == refused).map(Loss::what).sorted().toList();
    return names.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", names));
  }

  private static Finding missing(Coverage pair) {
    return Rules.get("gateway.missing")
        .error(
            pair.client() + " on " + pair.cluster(),
            "no translation of " + String.join(", ", pair.essentialsMissing()));
  }

  private static long count(Grid grid, Grid.State state) {
    return grid.cells().stream().filter(cell -> cell.state() == state).count();
  }
}
