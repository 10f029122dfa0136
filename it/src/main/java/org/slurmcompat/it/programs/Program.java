package org.slurmcompat.it.programs;

import java.util.List;
import java.util.Locale;

/** A program that uses Slurm. Each has a script among this package's resources. */
public enum Program {
  SUBMITIT(Source.CONDA, "submitit=1.5.4", "sbatch,node srun"),
  PARSL(Source.CONDA, "parsl=2026.4.20", "sbatch,sacct,scancel,node srun"),
  DASK_JOBQUEUE(Source.CONDA, "dask-jobqueue=0.9.0", "sbatch,scancel"),
  SNAKEMAKE(Source.SUPPLIED, "", "sbatch,sacct,node srun"),
  SLURM_DRMAA(Source.BUILT_FOR_CLIENT, "drmaa=0.7.9", ""),
  PYSLURM(Source.BUILT_FOR_CLIENT, "", "");

  enum Source {
    CONDA,
    /** conda-forge lacks it, so it comes from {@link Supplies}. */
    SUPPLIED,
    /** The same, and it links the client's libslurm. */
    BUILT_FOR_CLIENT
  }

  private final Source source;
  private final String packages;
  private final String calls;

  Program(Source source, String packages, String calls) {
    this.source = source;
    this.packages = packages;
    this.calls = calls;
  }

  Source source() {
    return source;
  }

  boolean linksLibslurm() {
    return source == Source.BUILT_FOR_CLIENT;
  }

  /** What it needs from conda-forge beside Python. */
  List<String> packages() {
    return items(packages);
  }

  /** The client's commands that it must have run; "node" marks those inside its job. */
  List<String> calls() {
    return items(calls);
  }

  /** Its job waits for more work, until the program cancels it. */
  boolean cancelsItsJob() {
    return calls().contains("scancel");
  }

  String script() {
    return "with_%s.py".formatted(name().toLowerCase(Locale.ROOT));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static List<String> items(String list) {
    return list.isEmpty() ? List.of() : List.of(list.split(","));
  }
}
