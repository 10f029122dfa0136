package org.slurmcompat.it.soak;

import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.User;

/** One command of a user, and how it ended. Its job or account has the same name. */
record Attempt(
    String name,
    Work work,
    User user,
    Route route,
    Span span,
    int exit,
    boolean outputIsWhole,
    String errors) {

  enum Route {
    /** A client that the controller does not accept. */
    TRANSLATED,
    /** An older client that the controller accepts, through the gateway. */
    PASSED_ON,
    /** The cluster's own client, which shows what happens without a gateway. */
    DIRECT
  }

  boolean succeeded() {
    return exit == 0;
  }

  /** A command that ignores the end of its time limit is killed a little later. */
  boolean hung() {
    return exit == Shell.TIMED_OUT || !span.start().plus(Worker.PATIENCE).isAfter(span.end());
  }

  @Override
  public String toString() {
    return "%s (%s, %s, %s), %s, exit code %d%s"
        .formatted(
            name,
            work,
            user,
            route,
            span,
            exit,
            errors.isBlank() ? "" : ": " + String.join(" | ", errors.lines().limit(4).toList()));
  }
}
