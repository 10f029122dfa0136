package org.slurmcompat.abi.report;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The formats of a report. */
public enum Format {
  TEXT(".txt"),
  JSON(".json"),
  JUNIT(".xml"),
  SARIF(".sarif"),
  MARKDOWN(".md"),
  HTML(".html");

  private final String extension;

  Format(String extension) {
    this.extension = extension;
  }

  /** The format that a file's name suggests. */
  public static Optional<Format> of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT).replace(".sarif.json", ".sarif");
    return Arrays.stream(values()).filter(f -> name.endsWith(f.extension)).findFirst();
  }

  public void write(Report report, Writer out) throws IOException {
    write(report, false, out);
  }

  /** {@code detail} makes text list every finding, as the formats for programs always do. */
  public void write(Report report, boolean detail, Writer out) throws IOException {
    switch (this) {
      case TEXT -> TextReport.write(report, detail, out);
      case JSON -> JsonReport.write(report, out);
      case JUNIT -> JunitReport.write(report, out);
      case SARIF -> SarifReport.write(report, out);
      case MARKDOWN -> MarkdownReport.write(report, out);
      case HTML -> HtmlReport.write(report, out);
    }
    out.flush();
  }
}
