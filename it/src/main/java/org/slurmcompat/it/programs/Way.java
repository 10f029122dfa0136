package org.slurmcompat.it.programs;

/** How the user's program comes to the personal gateway. */
public enum Way {
  RUN("compat run"),
  WRAPPERS("wrappers"),
  /**
   * Debian's libslurm loads only in its own suite's container, which has no Java. So a program that
   * links it runs there, under the configuration that {@code compat run} gives.
   */
  CONFIGURATION("compat run's SLURM_CONF");

  private final String description;

  Way(String description) {
    this.description = description;
  }

  @Override
  public String toString() {
    return description;
  }
}
