package org.slurmcompat.matrix.conf;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The files that configure Slurm. */
public enum ConfFile {
  SLURM("NodeName PartitionName NodeSet DownNodes FrontendName PowerAction"),
  SLURMDBD(""),
  CGROUP(""),
  GRES("Name NodeName"),
  TOPOLOGY("SwitchName BlockName RingName"),
  PLUGSTACK(""),
  MPI(""),
  ACCT_GATHER(""),
  JOB_CONTAINER("BasePath NodeName"),
  OCI("");

  private final String keysWithAttributes;

  ConfFile(String keysWithAttributes) {
    this.keysWithAttributes = " " + keysWithAttributes.toLowerCase(Locale.ROOT) + " ";
  }

  /** Whether a line that starts with this key goes on with attributes. */
  public boolean takesAttributes(String key) {
    return keysWithAttributes.contains(" " + key.toLowerCase(Locale.ROOT) + " ");
  }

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
