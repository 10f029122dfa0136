package org.slurmcompat.it.misconf;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Spec;

/** Runs mutants on one release. */
final class Misconf {
  /** A trial mostly waits for daemons. */
  private static final int AT_ONCE = 3;

  private Misconf() {}

  /**
   * Returns every trial, and reports each disagreement as it is found.
   *
   * @param name tells this run's directories from those of others
   */
  static List<Trial> run(
      Installation slurm,
      long seed,
      String name,
      Function<Mutator, List<Mutant>> choice,
      Consumer<String> report) {
    Cluster cluster = Lab.shared(slurm, Spec.DEFAULT);
    Mutator mutator = new Mutator(slurm.release(), seed);
    Trial control = Trial.run(cluster, mutator.untouched(), "untouched");
    if (!control.accepted()) {
      throw new IllegalStateException("Slurm %s refuses the site: %s".formatted(slurm, control));
    }
    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    try {
      List<CompletableFuture<Trial>> running = new ArrayList<>();
      for (Mutant mutant : choice.apply(mutator)) {
        String directory = name + "/" + running.size();
        running.add(
            CompletableFuture.supplyAsync(() -> Trial.run(cluster, mutant, directory), threads));
      }
      List<Trial> trials = new ArrayList<>();
      for (CompletableFuture<Trial> each : running) {
        trials.add(each.join());
        each.join().disagreement().ifPresent(report);
      }
      return trials;
    } finally {
      threads.shutdownNow();
    }
  }
}
