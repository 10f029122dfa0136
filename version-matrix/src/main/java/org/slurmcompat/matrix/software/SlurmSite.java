package org.slurmcompat.matrix.software;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.ConfCheck;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Verdict;

/**
 * The versions of a site's Slurm parts, as far as they are known.
 *
 * @param state the version that wrote the state files and the database
 */
public record SlurmSite(
    Optional<StatedVersion> client,
    Optional<StatedVersion> controller,
    List<StatedVersion> slurmds,
    Optional<StatedVersion> slurmdbd,
    Optional<StatedVersion> state) {
  public SlurmSite {
    slurmds = List.copyOf(slurmds);
  }

  /** Each known part with its version. */
  public List<String> parts() {
    return Stream.of(
            client.stream().map(version -> "commands " + version),
            controller.stream().map(version -> "slurmctld " + version),
            slurmds.stream().map(version -> "slurmd " + version),
            slurmdbd.stream().map(version -> "slurmdbd " + version),
            state.stream().map(version -> "state of " + version))
        .flatMap(part -> part)
        .toList();
  }

  /**
   * Refuses a site in which some part meets no other, lest it pass unjudged.
   *
   * @param oneWillDo whether something else is to be judged against a single part
   */
  public void requireCounterparts(boolean oneWillDo) {
    int parts = parts().size();
    if (parts <= 1 && oneWillDo && state.isEmpty()) {
      return;
    }
    if (parts <= 1) {
      throw new IllegalArgumentException(
          "nothing to compare: name two versions, such as --client and --controller");
    }
    if (controller.isEmpty() && (slurmdbd.isEmpty() || !slurmds.isEmpty())) {
      throw new IllegalArgumentException("these parts meet through slurmctld; add --controller");
    }
  }

  /** Every part against each one that it talks to. */
  public Verdict windows() {
    List<Optional<Finding>> found = new ArrayList<>();
    if (controller.isPresent()) {
      Release daemon = controller.get().release();
      found.add(client.flatMap(v -> Windows.client("commands", v.release(), daemon)));
      slurmds.forEach(v -> found.add(Windows.slurmd("slurmd", v.release(), daemon)));
      found.add(
          Windows.mixedSlurmds(slurmds.stream().map(StatedVersion::release).toList(), daemon));
      found.add(state.flatMap(v -> Windows.state("slurmctld", v.release(), daemon)));
    }
    if (slurmdbd.isPresent()) {
      Release daemon = slurmdbd.get().release();
      found.add(controller.flatMap(v -> Windows.controller("slurmctld", v.release(), daemon)));
      found.add(client.flatMap(v -> Windows.accountingClient("commands", v.release(), daemon)));
      found.add(state.flatMap(v -> Windows.state("slurmdbd", v.release(), daemon)));
    }
    return Verdict.of(found.stream().flatMap(Optional::stream).toList());
  }

  /** One slurm.conf as every part reads it. slurmdbd has a file of its own. */
  public Verdict reading(SlurmConf conf) {
    Set<Release> daemons = EnumSet.noneOf(Release.class);
    Stream.concat(controller.stream(), slurmds.stream()).forEach(v -> daemons.add(v.release()));
    Optional<Release> commands =
        client.map(StatedVersion::release).filter(release -> !daemons.contains(release));
    if (daemons.isEmpty() && commands.isEmpty()) {
      throw new IllegalArgumentException("name a reader of slurm.conf: --client or --controller");
    }
    Verdict all =
        Stream.concat(
                daemons.stream().map(release -> ConfCheck.check(conf, release)),
                commands.stream().map(release -> ConfCheck.forCommands(conf, release)))
            .reduce(Verdict.CLEAN, Verdict::and);
    return new Verdict(
        all.findings().stream().distinct().toList(), all.unseen().stream().distinct().toList());
  }

  /** The Slurm whose libslurm a program loads. */
  public StatedVersion library() {
    return client.orElseGet(this::daemon);
  }

  /** The Slurm that loads an ordinary plugin. */
  public StatedVersion daemon() {
    return controller
        .or(() -> slurmds.stream().findFirst())
        .or(() -> client)
        .or(() -> slurmdbd)
        .orElseThrow(() -> new IllegalArgumentException("name Slurm's version with --controller"));
  }

  /** The Slurms that load SPANK and MPI plugins: srun's and the nodes'. */
  public List<StatedVersion> launchers() {
    return Stream.concat(
            client.stream(), slurmds.isEmpty() ? Stream.of(daemon()) : slurmds.stream())
        .distinct()
        .toList();
  }
}
