package org.slurmcompat.codecs.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slurmcompat.codecs.meaning.GpusOfEachTask;
import org.slurmcompat.codecs.meaning.InheritedThreads;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * What a newer srun puts into a launch from its step's request and grant, and an older one has no
 * field for. It travels with the {@link CarriedCredential}, so the user can change it, as they can
 * the launch itself.
 *
 * @param gpusPerTask a value of {@code --gpus-per-task}, or empty
 * @param threadsPerCore 0 for no limit
 * @param cpusPerTask what the controller made of {@code --cpus-per-gpu}, node by node
 */
public record LaunchNotes(String gpusPerTask, long threadsPerCore, List<Run> cpusPerTask) {
  static final LaunchNotes NONE = new LaunchNotes("", 0, List.of());

  private static final String VALUES = "cpus_per_task_values";
  private static final String RUNS = "cpus_per_task_runs";
  private static final Pattern RUN = Pattern.compile(",(\\d{1,5})x(\\d{1,9})");
  private static final Pattern TEXT =
      Pattern.compile("([\\w.%*+-]*+),(\\d{1,5})((?:,\\d{1,5}x\\d{1,9})*+)");

  /** So many nodes in a row give each task so many CPUs. */
  public record Run(long cpus, long nodes) {}

  /** Both are of the controller's release. */
  public static LaunchNotes of(Struct step, Struct grant, Release client, Release controller) {
    Struct layout =
        client.isBefore(Release.V23_11) && grant.has("layout")
            ? grant.struct("layout")
            : new Struct();
    List<?> cpus = layout.list(VALUES);
    List<?> nodes = layout.list(RUNS);
    return new LaunchNotes(
        GpusOfEachTask.toRemember(step, client, controller),
        InheritedThreads.toRemember(step, client, controller),
        IntStream.range(0, Math.min(cpus.size(), nodes.size()))
            .mapToObj(i -> new Run((Long) cpus.get(i), (Long) nodes.get(i)))
            .toList());
  }

  /** Completes a launch of the node's release. */
  public void addTo(Struct launch, Release client, Release node) {
    GpusOfEachTask.state(launch, gpusPerTask, client, node);
    InheritedThreads.state(launch, threadsPerCore);
    // -c overrides --cpus-per-gpu, and not every request shows it.
    if (!cpusPerTask.isEmpty() && launch.number("cpus_per_task") <= 1) {
      launch
          .set(VALUES, cpusPerTask.stream().map(Run::cpus).toList())
          .set(RUNS, cpusPerTask.stream().map(Run::nodes).toList());
    }
  }

  /** Such as {@code 2,1,4x2,8x1}; empty if there is nothing to note. */
  String text() {
    return equals(NONE)
        ? ""
        : cpusPerTask.stream()
            .map(run -> "," + run.cpus + "x" + run.nodes)
            .collect(
                Collectors.joining(
                    "", URLEncoder.encode(gpusPerTask, UTF_8) + "," + threadsPerCore, ""));
  }

  static LaunchNotes parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("these are no notes for a launch");
    }
    return new LaunchNotes(
        URLDecoder.decode(parts.group(1), UTF_8),
        Long.parseLong(parts.group(2)),
        RUN.matcher(parts.group(3))
            .results()
            .map(run -> new Run(Long.parseLong(run.group(1)), Long.parseLong(run.group(2))))
            .toList());
  }
}
