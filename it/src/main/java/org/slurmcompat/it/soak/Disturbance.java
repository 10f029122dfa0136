package org.slurmcompat.it.soak;

import java.util.Locale;

/** Something that was done to a daemon, from the first signal until it listened again. */
record Disturbance(Target target, Action action, Span span) {
  enum Target {
    GATEWAY,
    SLURMCTLD,
    SLURMD,
    SLURMDBD
  }

  enum Action {
    /** A new gateway takes over from the running one. */
    REPLACED,
    RESTARTED,
    KILLED
  }

  boolean isTakeOver() {
    return action == Action.REPLACED;
  }

  boolean isGatewayOutage() {
    return target == Target.GATEWAY && !isTakeOver();
  }

  boolean isControllerCrash() {
    return target == Target.SLURMCTLD && action == Action.KILLED;
  }

  String kind() {
    return (target + " " + action).toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return kind() + " " + span;
  }
}
