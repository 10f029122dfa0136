package org.slurmcompat.it.sweep;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slurmcompat.it.lab.Installation;

/** Runs lines on pairs of releases, with one cluster for each release. */
public final class Sweep {

  /**
   * How to sweep.
   *
   * @param conf further lines for the slurm.conf of the clusters
   * @param confirms whether a wrong line is repeated and shrunk before it is reported
   * @param showsFacts whether every line is reported, with all on which its three ways differ
   * @param progress is told how far each pair has come
   */
  public record Settings(
      List<ConfLine> conf,
      boolean confirms,
      boolean showsFacts,
      Consumer<String> report,
      Consumer<String> progress) {}

  private Sweep() {}

  /** Sweeps each client on each cluster of another release, and describes the wrong lines. */
  public static List<String> run(
      List<Installation> clients,
      List<Installation> clusters,
      List<Line> lines,
      Settings settings) {
    Map<Installation, SweepSite> sites = new ConcurrentHashMap<>();
    try {
      together(
          Stream.concat(clients.stream(), clusters.stream()).distinct().toList(),
          installation -> sites.put(installation, new SweepSite(installation, settings.conf)));
      List<PairSweep> pairs = new ArrayList<>();
      for (Installation client : clients) {
        clusters.stream()
            .filter(cluster -> cluster.release() != client.release())
            .forEach(cluster -> pairs.add(new PairSweep(client, cluster, sites, settings)));
      }
      List<Line> listings = lines.stream().filter(Line::isListing).toList();
      if (!listings.isEmpty()) {
        together(sites.values(), SweepSite::submitStandingJobs);
        together(pairs, pair -> pair.run(listings));
        together(sites.values(), SweepSite::cancelStandingJobs);
      }
      together(pairs, pair -> pair.run(lines.stream().filter(line -> !line.isListing()).toList()));
      pairs.forEach(pair -> settings.report.accept(pair.summary()));
      return pairs.stream().flatMap(pair -> pair.failures().stream()).toList();
    } finally {
      sites.values().forEach(SweepSite::close);
    }
  }

  private static <T> void together(Collection<T> items, Consumer<T> work) {
    CompletableFuture.allOf(
            items.stream()
                .map(
                    item ->
                        CompletableFuture.runAsync(() -> work.accept(item), PairSweep.NEW_THREAD))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }
}
