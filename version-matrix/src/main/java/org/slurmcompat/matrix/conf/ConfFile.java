package org.slurmcompat.matrix.conf;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The files that configure Slurm. */
public enum ConfFile {
  SLURM,
  SLURMDBD,
  CGROUP,
  GRES,
  TOPOLOGY,
  PLUGSTACK,
  MPI,
  ACCT_GATHER,
  JOB_CONTAINER,
  OCI;

  /** The kind of file that Slurm looks for under this name. */
  public static Optional<ConfFile> named(String fileName) {
    return Arrays.stream(values()).filter(kind -> kind.toString().equals(fileName)).findFirst();
  }

  /** The file's name. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT) + ".conf";
  }
}
