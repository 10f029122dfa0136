package org.slurmcompat.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.report.Format;
import org.slurmcompat.abi.report.Report;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that gives a verdict. */
final class ReportOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), json, junit, sarif, markdown or html.")
  private @Nullable Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Write the report to FILE, and text to the terminal. Without --format, the ending"
              + " (.json, .xml, .sarif, .md, .html) chooses the format. Repeatable.")
  private List<Path> outputs = new ArrayList<>();

  @Option(names = "--detail", description = "In text, list every finding and not only each cause.")
  private boolean detail;

  /** Whether a page is among the outputs, and so the grid is worth computing. */
  boolean wantsHtml() {
    return format == Format.HTML
        || outputs.stream().anyMatch(file -> Format.of(file).equals(Optional.of(Format.HTML)));
  }

  /** Writes the report wherever the options say, and returns the command's exit code. */
  int emit(Report report) throws IOException {
    for (Path file : outputs) {
      try (Writer out = Files.newBufferedWriter(file)) {
        (format != null ? format : Format.of(file).orElse(Format.TEXT)).write(report, detail, out);
      } catch (FileSystemException failure) {
        throw new IOException(
            "cannot write " + file + ": is its directory there, and yours?", failure);
      }
    }
    (format != null && outputs.isEmpty() ? format : Format.TEXT)
        .write(report, detail, command.commandLine().getOut());
    return report.verdict().exitCode();
  }
}
