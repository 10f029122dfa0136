package org.slurmcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.matrix.Release;

/** A message or field that Java names and no layout has would fail only when that line runs. */
class LayoutNamesTest {
  private static final Layouts LAYOUTS = Layouts.shipped();
  private static final Path ROOT = Path.of(System.getProperty("project.root"));

  private static final Pattern MESSAGE =
      Pattern.compile("\"((?:REQUEST|RESPONSE|DBD|SRUN|MESSAGE|PERSIST|PMI_KVS)_[A-Z_]*[A-Z])\"");
  private static final Pattern ERROR =
      Pattern.compile("\"((?:ESLURM|SLURMCTLD|SLURM_PROTOCOL|SLURM_COMMUNICATIONS)_[A-Z_]+)\"");
  private static final Pattern ACCESS =
      Pattern.compile(
          "\\.(?:set|has|number|text|struct|structs|list|read|readEnclosing)\\(\\s*(\"[a-z][a-z0-9_]*\"|[A-Z][A-Z_]*\\b)");
  private static final Pattern SNAKE_CASE = Pattern.compile("\"([a-z][a-z0-9]*(?:_[a-z0-9]+)+)\"");

  /** The code that works on messages, in which a word in snake case is a field. */
  private static final Pattern ON_MESSAGES =
      Pattern.compile(
          ".*/(codecs/(meaning|emulation|steps)|gateway/(accounting|callbacks|controller|forward|launch|ledger|nodes|pipeline))/[^/]*");

  private static Stream<Path> sources() throws IOException {
    List<Path> files = new ArrayList<>();
    for (String module : List.of("codecs", "gateway")) {
      try (Stream<Path> all = Files.walk(ROOT.resolve(module + "/src/main/java"))) {
        all.filter(file -> file.toString().endsWith(".java")).forEach(files::add);
      }
    }
    return files.stream();
  }

  /** Each use as "File.java name". */
  private static List<String> uses(Stream<Path> files, Function<String, Stream<String>> names)
      throws IOException {
    List<String> uses = new ArrayList<>();
    for (Path file : files.toList()) {
      names
          .apply(Files.readString(file))
          .distinct()
          .forEach(name -> uses.add(file.getFileName() + " " + name));
    }
    return uses;
  }

  private static Stream<String> found(Pattern pattern, String source) {
    return pattern.matcher(source).results().map(match -> match.group(1));
  }

  private static Stream<String> fieldsIn(String source) {
    Stream<String> accessed =
        found(ACCESS, source)
            .flatMap(
                word ->
                    word.startsWith("\"")
                        ? Stream.of(word.replace("\"", ""))
                        : found(
                            Pattern.compile("String %s =\\s*\"([a-z][a-z0-9_]*)\"".formatted(word)),
                            source));
    return Stream.concat(accessed, found(SNAKE_CASE, source));
  }

  private static String nameIn(String use) {
    return use.substring(use.indexOf(' ') + 1);
  }

  private static boolean inAnyRelease(Predicate<Release> has) {
    return Stream.of(Release.values()).anyMatch(has);
  }

  @Test
  void everyMessageThatJavaNamesHasALayout() throws IOException {
    List<String> uses = uses(sources(), source -> found(MESSAGE, source));

    assertThat(uses).contains("Outage.java REQUEST_PING");
    assertThat(uses)
        .filteredOn(
            use -> !inAnyRelease(release -> LAYOUTS.message(nameIn(use), release).isPresent()))
        // It is only ever refused, so its body is not described.
        .containsExactly("ControllerDoor.java REQUEST_TAKEOVER");
    assertThat(LAYOUTS.messageTypes().entry("REQUEST_TAKEOVER", Release.newest())).isPresent();
  }

  @Test
  void everyErrorThatJavaNamesIsInTheTable() throws IOException {
    Table errors = LAYOUTS.table("ErrorCode");

    assertThat(uses(sources(), source -> found(ERROR, source)))
        .contains("Outage.java ESLURM_IN_STANDBY_MODE")
        .allMatch(use -> inAnyRelease(release -> errors.entry(nameIn(use), release).isPresent()));
  }

  @Test
  void everyFieldThatJavaNamesIsInALayout() throws IOException {
    Set<String> known = new HashSet<>();
    try (Stream<Path> files =
        Files.list(ROOT.resolve("codecs/src/main/resources/org/slurmcompat/codecs/layouts"))) {
      for (Path file : files.toList()) {
        // A field, or a row of a table.
        found(Pattern.compile("(?m)^ +(?:(?:flag|value) +)?([a-z]\\w*) "), Files.readString(file))
            .forEach(known::add);
      }
    }
    List<String> uses =
        uses(
            sources().filter(file -> ON_MESSAGES.matcher(file.toString()).matches()),
            LayoutNamesTest::fieldsIn);

    assertThat(uses)
        .contains(
            "WaitingCommands.java other_port",
            "Grants.java job_id",
            "ListingCache.java last_update");
    assertThat(uses)
        .filteredOn(use -> !known.contains(nameIn(use)))
        // These are values in slurm.conf.
        .containsExactlyInAnyOrder("MpiPlugin.java pmix_v", "MpiPlugin.java cray_shasta");
  }
}
