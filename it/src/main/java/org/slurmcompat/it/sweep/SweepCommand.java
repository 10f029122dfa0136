package org.slurmcompat.it.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.it.lab.Installation;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of a sweep. */
@Command(
    name = "it/sweep",
    description =
        "Runs generated command lines with a client on a cluster of its own release, with the"
            + " cluster's own client, and with the client through the gateway.",
    footer = "Exits with 0 if no line is wrong, 1 if one is, and 2 if it could not sweep.",
    exitCodeOnExecutionException = 2,
    mixinStandardHelpOptions = true)
public final class SweepCommand implements Callable<Integer> {
  /** The search for lines with a pattern ends here. */
  private static final int MOST_GENERATED = 1_000_000;

  @Parameters(
      index = "0",
      paramLabel = "CLIENT",
      description = "A release, or several with commas.")
  private String clients;

  @Parameters(index = "1", paramLabel = "CLUSTER", description = "The same for the cluster.")
  private String clusters;

  @Option(names = "--seed", paramLabel = "N", description = "By default a new one.")
  private long seed = ThreadLocalRandom.current().nextInt(1_000_000);

  @Option(
      names = "--lines",
      paramLabel = "N",
      description = "By default 100, or 0 with --line or --found.")
  private @Nullable Integer count;

  @Option(
      names = "--line",
      paramLabel = "LINE",
      description = "Also run this line; may be repeated.")
  private List<String> given = new ArrayList<>();

  @Option(
      names = "--combinations",
      description = "Generate a line for each two options; all of them unless --lines is given.")
  private boolean combines;

  @Option(
      names = "--steps",
      description = "The same for each option of a job with each option of a step in it.")
  private boolean combinesSteps;

  @Option(
      names = "--in-job",
      description = "Generate only batch jobs, and let them run the client's srun on their node.")
  private boolean isInJob;

  @Option(
      names = "--with",
      paramLabel = "PATTERN",
      description = "Generate only lines that hold this regular expression; may be repeated.")
  private List<Pattern> patterns = new ArrayList<>();

  @Option(names = "--found", description = "Also run the lines of all faults found at this site.")
  private boolean found;

  @Option(names = "--hasty", description = "Report a wrong line without repeating or shrinking it.")
  private boolean hasty;

  @Option(names = "--facts", description = "Show all on which the three ways of each line differ.")
  private boolean facts;

  @Option(
      names = "--site",
      description = "How the clusters are configured: ${COMPLETION-CANDIDATES}; by default lab.")
  private SiteKind site = SiteKind.LAB;

  @Option(
      names = "--conf",
      paramLabel = "KEY=VALUE",
      description =
          "A line for the slurm.conf of each cluster whose release knows it; may be repeated.")
  private List<ConfLine> conf = new ArrayList<>();

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new SweepCommand())
            .registerConverter(ConfLine.class, ConfLine::parse)
            .execute(arguments));
  }

  @Override
  public Integer call() {
    List<Installation> clientList = installations(clients);
    List<Installation> clusterList = installations(clusters);
    if (Stream.concat(clientList.stream(), clusterList.stream())
            .map(Installation::release)
            .distinct()
            .count()
        < 2) {
      System.err.println("it/sweep: the client and the cluster must be of different releases");
      return 2;
    }
    List<Line> lines = new ArrayList<>(generated());
    if (lines.isEmpty() && !patterns.isEmpty()) {
      System.err.println("it/sweep: no generated line holds " + patterns);
      return 2;
    }
    if (!lines.isEmpty()) {
      System.out.printf("%s lines of seed %s%n", lines.size(), seed);
    }
    given.forEach(text -> lines.add(Line.of("as given", text)));
    if (found) {
      lines.addAll(site.foundLines());
    }
    List<ConfLine> allConf = Stream.concat(site.conf().stream(), conf.stream()).toList();
    Sweep.Settings settings =
        new Sweep.Settings(allConf, !hasty, facts, System.out::println, System.err::println);
    return Sweep.run(clientList, clusterList, lines, settings).isEmpty() ? 0 : 1;
  }

  private List<Line> generated() {
    boolean isFinite = combines || combinesSteps;
    Stream<Line> lines =
        isFinite
            ? Stream.concat(
                combines ? Combinations.ofJobs(seed).stream() : Stream.empty(),
                combinesSteps ? Combinations.ofSteps(seed, isInJob).stream() : Stream.empty())
            : new Grammar().lines(seed).limit(MOST_GENERATED);
    if (isInJob) {
      lines = lines.map(Line::withClientInJob).filter(Line::runsClientInJob);
    }
    return lines
        .filter(line -> line.holds(patterns) && site.canRun(line))
        .limit(count != null ? count : defaultCount(isFinite))
        .toList();
  }

  private int defaultCount(boolean isFinite) {
    if (isFinite) {
      return Integer.MAX_VALUE;
    }
    return found || !given.isEmpty() ? 0 : 100;
  }

  private static List<Installation> installations(String names) {
    return Stream.of(names.split(",", -1)).map(Installation::named).toList();
  }
}
