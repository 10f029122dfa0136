package org.slurmcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Holds the manual's links, and what it quotes, to the files and the product of this commit. */
class ManualTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final List<String> MODULES_WITH_MESSAGES =
      List.of("version-matrix", "codecs", "gateway", "cli");

  @Test
  void everyRelativeLinkLeadsToAFileAndAHeading() throws IOException {
    List<Path> pages = new ArrayList<>(filesBelow("docs", ".md"));
    pages.addAll(List.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")));
    List<String> links = new ArrayList<>();
    List<String> broken = new ArrayList<>();
    for (Path page : pages) {
      for (String link : all("]\\((?!\\w+:)([^)\\s]+)\\)", prose(page))) {
        links.add(link);
        if (!resolves(page, link)) {
          broken.add(ROOT.relativize(page) + ": " + link);
        }
      }
    }

    assertThat(links).contains("CHANGELOG.md", "gateway.md#limits");
    assertThat(broken).isEmpty();
  }

  @Test
  void theProductHasTheMessagesThatTroubleshootingQuotes() throws IOException {
    StringBuilder sources = new StringBuilder(Files.readString(ROOT.resolve("libexec/enter")));
    for (String module : MODULES_WITH_MESSAGES) {
      for (Path source : filesBelow(module + "/src/main/java", ".java")) {
        sources.append(Files.readString(source).replaceAll("(?m)^\\s*(//|/?\\*).*", ""));
      }
    }
    String page = Files.readString(ROOT.resolve("docs/troubleshooting.md"));
    List<String> stretches =
        all("(?m)^### `(.*)`$", page.substring(page.indexOf("## Messages of slurm-compat")))
            .stream()
            .flatMap(heading -> Stream.of(heading.split("`, `|…", -1)))
            .map(String::strip)
            .toList();

    assertThat(stretches).isNotEmpty().filteredOn(words -> sources.indexOf(words) < 0).isEmpty();
  }

  @Test
  void theTableOfOptionsIsThatOfServe() throws IOException {
    List<OptionSpec> options = new CommandLine(new ServeCommand()).getCommandSpec().options();
    String page = Files.readString(ROOT.resolve("docs/gateway.md"));

    assertThat(all("(?m)^\\| `(--[\\w-]+)", page))
        .hasSameElementsAs(options.stream().map(OptionSpec::longestName).toList());
    for (OptionSpec option : options) {
      if (option.initialValue() instanceof Number || option.longestName().equals("--listen")) {
        assertThat(page)
            .contains(
                "| `%s %s` | `%s` |"
                    .formatted(
                        option.longestName(), option.paramLabel(), option.defaultValueString()));
      }
    }
  }

  private static boolean resolves(Path page, String link) throws IOException {
    String[] fileAndAnchor = link.split("#", 2);
    Path target = fileAndAnchor[0].isEmpty() ? page : page.resolveSibling(fileAndAnchor[0]);
    return Files.exists(target)
        && (fileAndAnchor.length == 1 || anchors(target).contains(fileAndAnchor[1]));
  }

  /** As GitHub makes them from headings. */
  private static List<String> anchors(Path page) throws IOException {
    return all("(?m)^#+ (.*)", prose(page)).stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String prose(Path page) throws IOException {
    return Files.readString(page).replaceAll("(?ms)^```.*?^```", "");
  }

  private static List<Path> filesBelow(String directory, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve(directory))) {
      return files.filter(file -> file.toString().endsWith(suffix)).toList();
    }
  }

  private static List<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1)).toList();
  }
}
