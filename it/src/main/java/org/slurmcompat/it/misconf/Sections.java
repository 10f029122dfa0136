package org.slurmcompat.it.misconf;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

/** The text files of it/misconfs. */
final class Sections {
  private static final Pattern HEADING = Pattern.compile("\\[(?<name>\\S+)(?: (?<span>[\\d.]+))?]");
  private static final Pattern LINE = Pattern.compile("(?:(?<span>[\\d.]+) )?(?<text>.*)");

  private Sections() {}

  /** The lines under each heading that apply to a release. */
  static Map<String, List<String>> read(String name, Release release) {
    Map<String, List<String>> sections = new TreeMap<>();
    List<String> current = new ArrayList<>();
    for (String line : lines(name)) {
      Matcher heading = HEADING.matcher(line);
      Matcher text = LINE.matcher(line);
      if (heading.matches()) {
        current =
            applies(heading, release)
                ? sections.computeIfAbsent(heading.group("name"), unused -> new ArrayList<>())
                : new ArrayList<>();
      } else if (!line.contains(".. ") && !line.startsWith("..")) {
        current.add(line);
      } else if (text.matches() && applies(text, release)) {
        current.add(text.group("text"));
      }
    }
    return sections;
  }

  private static boolean applies(Matcher line, Release release) {
    return line.group("span") == null || ReleaseSpan.parse(line.group("span")).contains(release);
  }

  private static List<String> lines(String name) {
    try {
      return Files.readAllLines(Lab.root().resolve("it/misconfs").resolve(name)).stream()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
