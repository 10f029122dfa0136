package org.slurmcompat.it.sweep;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A fact that the gateway got wrong, with its value each way. Null stands for no value. */
record Difference(
    String subject,
    String name,
    @Nullable String client,
    @Nullable String cluster,
    @Nullable String gateway) {

  /** The fact, whichever task or job it is of: {@code task $SLURM_NTASKS}, {@code job NumCPUs}. */
  String kind() {
    return kind(subject, name);
  }

  static String kind(String subject, String name) {
    return subject.split(" ", 2)[0] + " " + name;
  }

  boolean isOfValueAlone() {
    return gateway != null && (client != null || cluster != null);
  }

  /** sbatch ends well even if its job fails, and a script even if one of its steps does. */
  boolean isOfFailure() {
    return isOfExit()
        || kind().equals("job ExitCode")
        || (gateway != null && Outcome.isObjection(name));
  }

  boolean isOfWait() {
    return isOfExit() && Outcome.isStuck(gateway);
  }

  private boolean isOfExit() {
    return subject.equals(Outcome.COMMAND) && name.equals(Outcome.EXIT);
  }

  boolean isDisputed() {
    return !Objects.equals(client, cluster);
  }

  boolean isAlsoIn(Outcome other) {
    return Objects.equals(in(other), gateway);
  }

  @Nullable String in(Outcome other) {
    return other.fact(subject, name);
  }

  /** Whether a run got far enough to tell this fact's value. */
  boolean isJudgedBy(Outcome other) {
    return name.equals(Outcome.EXISTS) || other.has(subject);
  }

  @Override
  public String toString() {
    return "%s, %s: client alone %s, cluster alone %s, gateway %s"
        .formatted(subject, name, shown(client), shown(cluster), shown(gateway));
  }

  private static String shown(@Nullable String value) {
    return value == null ? "none" : "'" + value + "'";
  }
}
