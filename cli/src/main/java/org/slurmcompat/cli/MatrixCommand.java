package org.slurmcompat.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.report.Report;
import org.slurmcompat.codecs.coverage.CommandsPage;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.sites.SiteFeatures;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "matrix",
    description = "Shows which clients work with which controllers, and the stops of an upgrade.")
final class MatrixCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @ArgGroup private Question question = new Question();
  @Mixin private ReportOptions reportOptions = new ReportOptions();

  /** With none of these, the question is the whole matrix. */
  static final class Question {
    @ArgGroup(exclusive = false)
    private @Nullable Pair pair;

    @ArgGroup(exclusive = false)
    private @Nullable Upgrade upgrade;

    @Option(names = "--commands", description = "Print the page docs/commands.md.")
    private boolean commands;

    @Option(names = "--sites", description = "Print the table of site features in docs/sites.md.")
    private boolean sites;
  }

  static final class Pair {
    @Option(
        names = "--client",
        required = true,
        paramLabel = "RELEASE",
        description = "Show what the gateway refuses, emulates and drops for these clients.")
    private String client = "";

    @Option(
        names = "--controller",
        required = true,
        paramLabel = "RELEASE",
        description = "Their cluster.")
    private String controller = "";
  }

  static final class Upgrade {
    @Option(
        names = "--from",
        required = true,
        paramLabel = "RELEASE",
        description = "Show the stops of an upgrade from this release.")
    private String from = "";

    @Option(names = "--to", required = true, paramLabel = "RELEASE", description = "Where it ends.")
    private String to = "";
  }

  @Override
  public Integer call() throws IOException {
    if (question.commands) {
      spec.commandLine().getOut().append(CommandsPage.render()).flush();
      return 0;
    }
    if (question.sites) {
      spec.commandLine().getOut().append(SiteFeatures.markdown()).flush();
      return 0;
    }
    if (question.pair != null) {
      return emit(Matrix::ofPair, question.pair.client, question.pair.controller);
    }
    if (question.upgrade != null) {
      return emit(Matrix::ofUpgrade, question.upgrade.from, question.upgrade.to);
    }
    return reportOptions.emit(Matrix.ofAllPairs());
  }

  /** Both questions mark a cell: an upgrade leaves old clients on a new controller. */
  private int emit(BiFunction<Release, Release, Report> answer, String row, String column)
      throws IOException {
    Release client = StatedVersion.parse(row).release();
    Release controller = StatedVersion.parse(column).release();
    Report report = answer.apply(client, controller);
    return reportOptions.emit(
        reportOptions.wantsHtml()
            ? report.withGrid(Matrix.grid().marking(client, controller))
            : report);
  }
}
