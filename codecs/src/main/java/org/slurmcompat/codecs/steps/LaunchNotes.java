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
import org.slurmcompat.codecs.meaning.ShareOfExactStep;
import org.slurmcompat.codecs.meaning.UnfittingCpus;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * What a newer srun puts into a launch from its step's request and grant, and an older one has no
 * field for. It travels with the {@link CarriedCredential}, so the user can change it, as they can
 * the launch itself.
 *
 * @param gpusPerTask a value of {@code --gpus-per-task}, or empty
 * @param threadsPerCore 0 for no limit
 * @param cpusPerTask node by node, what the controller made of {@code --cpus-per-gpu}, or what the
 *     gateway asked in place of an inherited {@code -c}
 * @param selectPlugin the id that the grant named, or 0. A node up to 22.05 loads only its site's
 *     select plugin, and cannot read a launch that names another
 */
public record LaunchNotes(
    String gpusPerTask, long threadsPerCore, List<Run> cpusPerTask, long selectPlugin) {
  static final LaunchNotes NONE = new LaunchNotes("", 0, List.of(), 0);

  private static final String SELECT_PLUGIN = "select_plugin_id";
  private static final String VALUES = "cpus_per_task_values";
  private static final String RUNS = "cpus_per_task_runs";
  private static final Pattern RUN = Pattern.compile(",(\\d{1,5})x(\\d{1,9})");
  private static final Pattern TEXT =
      Pattern.compile("([\\w.%*+-]*+),(\\d{1,5})((?:,\\d{1,5}x\\d{1,9})*+)(?:#(\\d{1,9}))?");

  /** So many nodes in a row give each task so many CPUs. */
  public record Run(long cpus, long nodes) {}

  /** The step request is given as the client asked it, and as the controller got it. */
  public static LaunchNotes of(
      Struct asked, Struct step, Struct grant, Release client, Release controller) {
    // The credential for a broadcast is granted the same way, but no launch follows it.
    if (!grant.has("layout")) {
      return NONE;
    }
    long cpus =
        UnfittingCpus.hasOneCpuForEachTask(asked, step, client, controller)
            ? 1
            : ShareOfExactStep.toRemember(asked, step, client, controller);
    return new LaunchNotes(
        GpusOfEachTask.toRemember(step, client, controller),
        InheritedThreads.toRemember(step, client, controller),
        cpus > 0
            ? List.of(new Run(cpus, grant.struct("layout").number("node_count")))
            : reckonedCpus(grant, client),
        client.isAtLeast(Release.V23_02) && grant.has(SELECT_PLUGIN)
            ? grant.number(SELECT_PLUGIN)
            : 0);
  }

  private static List<Run> reckonedCpus(Struct grant, Release client) {
    if (client.isAtLeast(Release.V23_11)) {
      return List.of();
    }
    List<?> cpus = grant.struct("layout").list(VALUES);
    List<?> nodes = grant.struct("layout").list(RUNS);
    return IntStream.range(0, Math.min(cpus.size(), nodes.size()))
        .mapToObj(i -> new Run((Long) cpus.get(i), (Long) nodes.get(i)))
        .toList();
  }

  /** Completes a launch of the node's release. */
  public void addTo(Struct launch, Release client, Release node) {
    GpusOfEachTask.state(launch, gpusPerTask, client, node);
    InheritedThreads.state(launch, threadsPerCore);
    if (selectPlugin != 0) {
      launch.set(SELECT_PLUGIN, selectPlugin);
    }
    if (cpusPerTask.isEmpty()) {
      return;
    }
    if (node.isBefore(Release.V23_11)) {
      launch.set("cpus_per_task", cpusPerTask.get(0).cpus());
    } else if (launch.number("cpus_per_task") <= 1) {
      // -c overrides --cpus-per-gpu, and not every request shows it.
      launch
          .set(VALUES, cpusPerTask.stream().map(Run::cpus).toList())
          .set(RUNS, cpusPerTask.stream().map(Run::nodes).toList());
    }
  }

  /** Such as {@code 2,1,4x2,8x1#101}; empty if there is nothing to note. */
  String text() {
    return equals(NONE)
        ? ""
        : cpusPerTask.stream()
            .map(run -> "," + run.cpus + "x" + run.nodes)
            .collect(
                Collectors.joining(
                    "",
                    URLEncoder.encode(gpusPerTask, UTF_8) + "," + threadsPerCore,
                    selectPlugin == 0 ? "" : "#" + selectPlugin));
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
            .toList(),
        parts.group(4) == null ? 0 : Long.parseLong(parts.group(4)));
  }
}
