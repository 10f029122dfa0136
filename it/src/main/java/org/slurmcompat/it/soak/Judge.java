package org.slurmcompat.it.soak;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.slurmcompat.it.soak.Aftermath.Job;
import org.slurmcompat.it.soak.Attempt.Route;
import org.slurmcompat.it.soak.Disturbance.Target;

/** Decides what went wrong with a command, and whether Slurm's own daemons account for it. */
record Judge(List<Disturbance> disturbances, Aftermath aftermath) {
  /** How long a command may take to fail, and its job to end, once the gateway is back. */
  static final Duration GRACE = Duration.ofSeconds(60);

  /** The controller saves its jobs at most every five seconds; a busy one takes longer. */
  private static final Duration UNSAVED = Duration.ofSeconds(10);

  /** A daemon of Slurm listens before it has read its state and met the others. */
  private static final Duration RECOVERY = Duration.ofSeconds(5);

  List<Finding> judge(Attempt attempt) {
    Case inquiry = new Case(attempt);
    inquiry.checkTheCommand();
    if (attempt.work().makesAJob()) {
      inquiry.checkTheRuns();
      inquiry.checkTheRelease();
    }
    if (attempt.work() == Work.NEW_ACCOUNT
        && attempt.succeeded()
        && !aftermath.accounts().contains(attempt.name())) {
      inquiry.add("An acknowledged account is missing", inquiry.met(Judge::isOfSlurmdbd));
    }
    return inquiry.findings;
  }

  /** The disturbances that may have touched what happened in a span. */
  List<Disturbance> during(Span span) {
    return disturbances.stream()
        .filter(
            each ->
                span.overlaps(
                    each.target() == Target.GATEWAY
                        ? each.span()
                        : each.span().extendedBy(RECOVERY)))
        .toList();
  }

  private static boolean isOfSlurmdbd(Disturbance disturbance) {
    return disturbance.target() == Target.SLURMDBD;
  }

  private static boolean isOnTheWayOfJobs(Disturbance disturbance) {
    return disturbance.target() == Target.SLURMCTLD || disturbance.target() == Target.SLURMD;
  }

  private final class Case {
    final List<Finding> findings = new ArrayList<>();
    private final Attempt attempt;
    private final List<Job> jobs;

    Case(Attempt attempt) {
      this.attempt = attempt;
      this.jobs = aftermath.jobsNamed(attempt.name());
    }

    void checkTheCommand() {
      boolean bySlurmdbd = attempt.work().isAccounting() && met(Judge::isOfSlurmdbd);
      if (attempt.hung()) {
        add("A command hung", wasForgotten() || hasAUsedId());
      } else if (attempt.succeeded()) {
        if (!attempt.outputIsWhole()) {
          add("A command exited with 0 after losing output", bySlurmdbd);
        }
      } else {
        checkTheFailure(attempt.work().isAccounting() ? bySlurmdbd : met(Judge::isOnTheWayOfJobs));
      }
    }

    private void checkTheFailure(boolean slurmWasDown) {
      if (attempt.route() == Route.DIRECT || !met(Disturbance::isGatewayOutage)) {
        add("A command failed while the gateway was up", slurmWasDown || hasAUsedId());
      } else if (attempt.errors().isBlank()) {
        add("A command failed without a word", slurmWasDown);
      } else if (attempt.span().end().isAfter(lastOutageEnd(Instant.MIN).plus(GRACE))) {
        add("A command took more than a minute to fail", slurmWasDown);
      }
    }

    void checkTheRuns() {
      List<Long> runs = aftermath.runsOf(attempt.name());
      if (jobs.size() > 1 || Set.copyOf(runs).size() > 1) {
        add("One command made several jobs", false);
      } else if (runs.size() > 1) {
        add("A job ran twice", metUntilTheJobEnded(Disturbance::isControllerCrash));
      } else if (runs.isEmpty() && attempt.succeeded()) {
        boolean failedToLaunch =
            jobs.stream().anyMatch(job -> !aftermath.releasedByTheGateway().contains(job.id()))
                && metUntilTheJobEnded(Judge::isOnTheWayOfJobs);
        add("An acknowledged job never ran", wasForgotten() || failedToLaunch);
      }
    }

    /** A batch job sleeps for less than the grace, so one rule serves all jobs. */
    void checkTheRelease() {
      Instant due = lastOutageEnd(attempt.span().end()).plus(GRACE);
      for (Job job : jobs) {
        if (job.end().isAfter(due)) {
          add(
              "Job %d was stranded (now %s)".formatted(job.id(), job.state()),
              attempt.work().isInteractive()
                  ? crashedAround(attempt.span().end())
                  : metUntilTheJobEnded(Judge::isOnTheWayOfJobs));
        }
      }
    }

    /** Without a gateway in the way, whatever happens is Slurm's. */
    void add(String what, boolean isSlurms) {
      findings.add(
          new Finding(
              !isSlurms && attempt.route() != Route.DIRECT,
              "%s: %s; near it: %s"
                  .formatted(what, attempt, during(attempt.span().extendedBy(UNSAVED)))));
    }

    boolean met(Predicate<Disturbance> kind) {
      return during(attempt.span()).stream().anyMatch(kind);
    }

    private boolean metUntilTheJobEnded(Predicate<Disturbance> kind) {
      Instant end = jobs.isEmpty() ? attempt.span().end() : jobs.get(0).end();
      return during(new Span(attempt.span().start(), end)).stream().anyMatch(kind);
    }

    /** Whether the controller may have lost what it was told at this moment. */
    private boolean crashedAround(Instant moment) {
      return during(new Span(moment, moment.plus(UNSAVED))).stream()
          .anyMatch(Disturbance::isControllerCrash);
    }

    private boolean wasForgotten() {
      Instant submitted =
          attempt.work().isInteractive() ? attempt.span().start() : attempt.span().end();
      return attempt.work().makesAJob() && jobs.isEmpty() && crashedAround(submitted);
    }

    /**
     * A controller that forgot a job gives its id away, and what is left of it hits the new job.
     */
    private boolean hasAUsedId() {
      return jobs.stream().anyMatch(aftermath::anotherJobRanWithTheIdOf);
    }

    private Instant lastOutageEnd(Instant atLeast) {
      return during(attempt.span()).stream()
          .filter(Disturbance::isGatewayOutage)
          .map(outage -> outage.span().end())
          .reduce(atLeast, (one, other) -> one.isAfter(other) ? one : other);
    }
  }
}
