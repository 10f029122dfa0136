package org.slurmcompat.matrix.conf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.PlugStack.Plugin;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Severity;

/**
 * The SPANK plugins that one release's commands load, and those of the site that they lack. A
 * plugin loads only in the release that it was built for, so each release has a stack of its own.
 *
 * @param stack the file that lists the plugins, if there is one
 * @param sources the files and directories whose change would change this
 */
public record ClientPlugins(
    Optional<Path> stack, List<Plugin> loaded, List<Lack> lacking, List<Path> sources) {
  /** Names a directory of stacks that comes before the site's. */
  public static final String VARIABLE = "COMPAT_PLUGSTACKS";

  public static final String FILE = "plugstack.conf";

  private static final Pattern RELEASE_STACK =
      Pattern.compile("plugstack-(\\d\\d\\.\\d\\d)\\.conf");
  private static final Pattern LACK_COMMENT =
      Pattern.compile("(?m)^# These commands lack the (required|optional) SPANK plugin (.*)\\.$");

  /** A plugin of the site that the commands do not load. */
  public record Lack(boolean required, String plugin) {
    /** The inverse of {@link #comment}, for a client's slurm.conf. */
    public static List<Lack> notedIn(String slurmConf) {
      return LACK_COMMENT
          .matcher(slurmConf)
          .results()
          .map(line -> new Lack(line.group(1).equals("required"), line.group(2)))
          .toList();
    }

    String comment() {
      return "These commands lack the %s.".formatted(this);
    }

    /** A warning if the site requires the plugin, and otherwise a note. */
    public Finding finding(String subject, Release release) {
      return Rules.get("site.spank")
          .finding(
              required ? Severity.WARNING : Severity.NOTE,
              subject,
              "commands of Slurm %s lack the site's %s".formatted(release, this))
          .withRemedy(
              "Build it for Slurm %s, and list it in %s, beside slurm.conf or in the directory of %s."
                  .formatted(release, nameFor(release), VARIABLE));
    }

    /** The same in one line, for a terminal or a log. */
    public String notice(Release release) {
      Finding finding = finding("", release);
      return "%s, and so its options; the nodes still run it. %s"
          .formatted(finding.message(), finding.remedy());
    }

    @Override
    public String toString() {
      return "%s SPANK plugin %s".formatted(required ? "required" : "optional", plugin);
    }
  }

  /** Takes the release's stack from {@code usersDirectory}, or else from beside slurm.conf. */
  public static ClientPlugins of(SlurmConf site, Release release, @Nullable Path usersDirectory)
      throws IOException {
    return of(site, release, usersDirectory, false);
  }

  /** The same. Commands of the cluster's own release need no stack but the site's. */
  public static ClientPlugins of(
      SlurmConf site, Release release, @Nullable Path usersDirectory, boolean isClustersRelease)
      throws IOException {
    List<Path> candidates =
        directories(site, usersDirectory).map(place -> place.resolve(nameFor(release))).toList();
    Optional<Path> named = candidates.stream().filter(Files::exists).findFirst();
    ClientPlugins found = named.isEmpty() && isClustersRelease ? ofSite(site) : under(site, named);
    return new ClientPlugins(
        found.stack,
        found.loaded,
        found.lacking,
        Stream.concat(candidates.stream(), found.sources.stream()).distinct().toList());
  }

  /** What commands load and lack under a configuration that was written earlier. */
  public static ClientPlugins under(SlurmConf site, SlurmConf client) throws IOException {
    return under(site, Optional.of(stackOf(client)).filter(Files::isRegularFile));
  }

  /** Whether the site's own stack lists a plugin, or cannot be read. */
  public static boolean areUsedAt(SlurmConf site) {
    return !ofSite(site).isEmpty();
  }

  /** The directory that the environment names, if it names one. */
  public static @Nullable Path directoryIn(Map<String, String> environment) throws IOException {
    String named = environment.getOrDefault(VARIABLE, "");
    if (!named.isEmpty() && !Files.isDirectory(Path.of(named))) {
      throw new IOException(
          "%s, from %s or --plugstacks, is no directory".formatted(named, VARIABLE));
    }
    return named.isEmpty() ? null : Path.of(named).toAbsolutePath();
  }

  /** For the site's administrator: which releases lack each required plugin, a line each. */
  public static List<String> survey(SlurmConf site, @Nullable Path directory) throws IOException {
    Map<Lack, Set<Release>> lackers = new LinkedHashMap<>();
    for (Release release : Release.values()) {
      of(site, release, directory).lacking.stream()
          .filter(Lack::required)
          .forEach(lack -> lackers.computeIfAbsent(lack, first -> new TreeSet<>()).add(release));
    }
    return lackers.entrySet().stream()
        .map(
            each ->
                "through the gateway, commands of %s lack the %s, as no plugstack-RELEASE.conf lists a build for them"
                    .formatted(
                        each.getValue().size() == Release.values().length
                            ? "every release"
                            : each.getValue().stream()
                                .map(Release::toString)
                                .collect(Collectors.joining(", ")),
                        each.getKey()))
        .toList();
  }

  /** Refuses a directory that a user has named and that holds no stack, which is a slip. */
  public static void requireStacksIn(Path directory) throws IOException {
    String[] names = directory.toFile().list();
    if (names == null || Arrays.stream(names).noneMatch(RELEASE_STACK.asMatchPredicate())) {
      throw new IOException(
          "%s is not a directory with a file plugstack-RELEASE.conf, such as %s"
              .formatted(directory, nameFor(Release.newest())));
    }
  }

  /** Whether commands that read the site's own configuration would do as these. */
  public boolean isEmpty() {
    return loaded.isEmpty() && lacking.isEmpty();
  }

  /** The stack in one file, without includes. */
  String text() {
    StringBuilder text =
        new StringBuilder(
            "# %s, from %s.\n"
                .formatted(ClientSettings.MARK, stack.orElseThrow().toString().replace('\n', ' ')));
    for (Plugin plugin : loaded) {
      text.append(plugin.required() ? "required " : "optional ").append(plugin.path());
      plugin.arguments().forEach(argument -> text.append(' ').append(argument));
      text.append('\n');
    }
    return text.toString();
  }

  private static ClientPlugins under(SlurmConf site, Optional<Path> stack) throws IOException {
    ClientPlugins sites = ofSite(site);
    List<Path> sources = new ArrayList<>(sites.sources);
    List<Plugin> loaded = new ArrayList<>();
    if (stack.isPresent()) {
      PlugStack read = PlugStack.read(stack.get(), ConfRoot.HOST);
      requireClean(read);
      sources.addAll(sourcesOf(read));
      // Slurm would skip an optional plugin that does not load, and say nothing.
      read.plugins().stream()
          .map(
              build ->
                  new Plugin(
                      build.required()
                          || sites.loaded.stream()
                              .anyMatch(own -> own.required() && isBuildOf(build, own)),
                      build.path(),
                      build.arguments(),
                      build.place()))
          .forEach(loaded::add);
    }
    List<Lack> lacking = new ArrayList<>(sites.lacking);
    sites.loaded.stream()
        .filter(own -> loaded.stream().noneMatch(build -> isBuildOf(build, own)))
        .forEach(own -> lacking.add(new Lack(own.required(), own.path())));
    return new ClientPlugins(stack, loaded, lacking, sources);
  }

  /** A client's configuration has no PluginDir, so each plugin gets its whole path. */
  private static ClientPlugins ofSite(SlurmConf site) {
    Path file = stackOf(site);
    if (!Files.isRegularFile(file)) {
      return new ClientPlugins(Optional.empty(), List.of(), List.of(), List.of(file));
    }
    try {
      PlugStack read = PlugStack.read(file, ConfRoot.HOST);
      List<Plugin> plugins =
          read.plugins().stream()
              .map(
                  own ->
                      new Plugin(own.required(), locate(own, site), own.arguments(), own.place()))
              .toList();
      return new ClientPlugins(Optional.of(file), plugins, List.of(), sourcesOf(read));
    } catch (IOException e) {
      Lack unknown = new Lack(true, "that %s may list (%s)".formatted(file, e.getMessage()));
      return new ClientPlugins(Optional.empty(), List.of(), List.of(unknown), List.of(file));
    }
  }

  /** A directory such as plugstack.conf.d changes when it gains a file. */
  private static List<Path> sourcesOf(PlugStack stack) {
    List<Path> sources = new ArrayList<>(stack.files());
    Path own = sources.get(0).getParent();
    stack.files().stream()
        .flatMap(file -> Stream.ofNullable(file.getParent()))
        .filter(directory -> !directory.equals(own))
        .forEach(sources::add);
    return sources;
  }

  private static String locate(Plugin plugin, SlurmConf site) {
    return site.value("PluginDir").stream()
        .flatMap(directories -> Arrays.stream(directories.split(":")))
        .map(directory -> Path.of(directory).resolve(plugin.path()))
        .filter(Files::exists)
        .map(Path::toString)
        .findFirst()
        .orElse(plugin.path());
  }

  /** A line that Slurm would skip would cost a plugin without a word. */
  private static void requireClean(PlugStack stack) {
    Optional<SlurmConf.Slip> slip =
        Stream.concat(stack.fatal().stream(), stack.ignored().stream()).findFirst();
    if (slip.isPresent()) {
      throw slip.get().place().problem(slip.get().message());
    }
  }

  private static boolean isBuildOf(Plugin build, Plugin own) {
    return stem(build).equals(stem(own));
  }

  /** The file's name, less a version such as that of spank_pyxis-24.11.so. */
  private static String stem(Plugin plugin) {
    return plugin
        .path()
        .substring(plugin.path().lastIndexOf('/') + 1)
        .replaceFirst("([-_.]\\d+){0,4}\\.so(\\.\\d+){0,4}$", "");
  }

  private static Path stackOf(SlurmConf config) {
    return config
        .file()
        .toAbsolutePath()
        .resolveSibling(config.value("PlugStackConfig").orElse(FILE));
  }

  private static Stream<Path> directories(SlurmConf site, @Nullable Path usersDirectory) {
    return Stream.concat(
            Stream.ofNullable(usersDirectory), Stream.of(site.file().resolveSibling(".")))
        .map(directory -> directory.toAbsolutePath().normalize());
  }

  private static String nameFor(Release release) {
    return "plugstack-%s.conf".formatted(release);
  }
}
