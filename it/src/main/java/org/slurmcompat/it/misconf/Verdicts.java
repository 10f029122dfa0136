package org.slurmcompat.it.misconf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;

/** What real daemons said to each listed line, kept for tests that run without them. */
final class Verdicts {
  static final Path DIRECTORY = Lab.root().resolve("fixtures/conf/verdicts");
  private static final Pattern ROW = Pattern.compile("(accepted|refused) +(\\S+): add (.*)");

  /** One line, added to one file of the site. */
  record Row(boolean accepted, String file, String line) {}

  private Verdicts() {}

  static void write(Installation slurm, List<Trial> trials) throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add("# Written by it/misconf --record " + slurm);
    for (Trial trial : trials) {
      lines.add((trial.accepted() ? "accepted " : "refused  ") + trial.mutant());
    }
    Files.write(Files.createDirectories(DIRECTORY).resolve(slurm.release() + ".txt"), lines);
  }

  static List<Row> read(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .map(ROW::matcher)
        .filter(Matcher::matches)
        .map(row -> new Row(row.group(1).equals("accepted"), row.group(2), row.group(3)))
        .toList();
  }
}
