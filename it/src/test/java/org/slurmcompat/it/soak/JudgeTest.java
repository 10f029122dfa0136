package org.slurmcompat.it.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.soak.Disturbance.Action.KILLED;
import static org.slurmcompat.it.soak.Disturbance.Action.REPLACED;
import static org.slurmcompat.it.soak.Disturbance.Action.RESTARTED;
import static org.slurmcompat.it.soak.Disturbance.Target.GATEWAY;
import static org.slurmcompat.it.soak.Disturbance.Target.SLURMCTLD;
import static org.slurmcompat.it.soak.Disturbance.Target.SLURMDBD;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.User;
import org.slurmcompat.it.soak.Aftermath.Job;
import org.slurmcompat.it.soak.Aftermath.Run;
import org.slurmcompat.it.soak.Attempt.Route;

/** A soak that passes proves something only if its judge can find each kind of fault. */
class JudgeTest {
  private static final String NAME = "w0-0";

  private List<Disturbance> disturbances = List.of();
  private List<Job> jobs = List.of(new Job(NAME, 7, "COMPLETED", at(10)));
  private List<Run> runs = List.of(new Run(NAME, 7));
  private Set<Long> released = Set.of();

  @Test
  void aWholeStepIsNoFinding() {
    assertThat(verdict(Work.STEP, 10, 0, true)).isEmpty();
  }

  @Test
  void aCommandMayFailInAnOutageButNotInATakeOver() {
    disturb(GATEWAY, KILLED, 5);
    assertThat(verdict(Work.STEP, 10, 1, false)).isEmpty();
    assertThat(verdict(Work.STEP, 70, 1, false))
        .containsExactly("fault: A command took more than a minute to fail");

    disturb(GATEWAY, REPLACED, 5);
    assertThat(verdict(Work.STEP, 10, 1, false))
        .containsExactly("fault: A command failed while the gateway was up");
  }

  @Test
  void aDaemonExcusesOnlyTheCommandsThatNeedIt() {
    disturb(SLURMDBD, RESTARTED, 5);
    assertThat(verdict(Work.HISTORY, 10, 1, false))
        .containsExactly("Slurm: A command failed while the gateway was up");
    assertThat(verdict(Work.STEP, 10, 1, false))
        .containsExactly("fault: A command failed while the gateway was up");
  }

  @Test
  void nothingExcusesAStepThatHidesItsLossOrHangs() {
    disturb(SLURMCTLD, KILLED, 5);
    assertThat(verdict(Work.STEP, 10, 0, false))
        .containsExactly("fault: A command exited with 0 after losing output");
    assertThat(verdict(Work.STEP, 150, Shell.TIMED_OUT, false))
        .containsExactly("fault: A command hung");
  }

  @Test
  void aLostJobIsSlurmsOnlyIfTheControllerCrashedBeforeSavingIt() {
    jobs = List.of();
    runs = List.of();
    disturb(SLURMCTLD, KILLED, 4);
    assertThat(verdict(Work.BATCH, 1, 0, true))
        .containsExactly("Slurm: An acknowledged job never ran");

    disturb(SLURMCTLD, KILLED, 30);
    assertThat(verdict(Work.BATCH, 1, 0, true))
        .containsExactly("fault: An acknowledged job never ran");
  }

  @Test
  void aJobThatTheGatewayReleasedBeforeItRanIsAFault() {
    runs = List.of();
    disturb(SLURMCTLD, KILLED, 4);
    assertThat(verdict(Work.BATCH, 1, 0, true))
        .containsExactly("Slurm: An acknowledged job never ran");

    released = Set.of(7L);
    assertThat(verdict(Work.BATCH, 1, 0, true))
        .containsExactly("fault: An acknowledged job never ran");
  }

  @Test
  void aJobWithTheIdOfAForgottenOneMayFail() {
    runs = List.of(new Run("forgotten", 7), new Run(NAME, 7));
    assertThat(verdict(Work.STEP, 10, 1, false))
        .containsExactly("Slurm: A command failed while the gateway was up");
  }

  @Test
  void aSecondSubmissionIsAlwaysAFault() {
    disturb(SLURMCTLD, KILLED, 0);
    runs = List.of(new Run(NAME, 7), new Run(NAME, 8));
    assertThat(verdict(Work.BATCH, 1, 1, false)).contains("fault: One command made several jobs");
  }

  @Test
  void aJobThatOutlivesItsCommandIsStranded() {
    disturb(GATEWAY, KILLED, 5);
    for (Instant end : List.of(at(80), Instant.MAX)) {
      jobs = List.of(new Job(NAME, 7, "RUNNING", end));
      assertThat(verdict(Work.STEP, 10, 1, false))
          .containsExactly("fault: Job 7 was stranded (now RUNNING)");
    }
  }

  @Test
  void anAcknowledgedAccountMustExist() {
    assertThat(verdict(Work.NEW_ACCOUNT, 1, 0, true))
        .containsExactly("fault: An acknowledged account is missing");
  }

  @Test
  void growthAfterTheFirstQuarterIsAFault() {
    assertThat(new Footprint(List.of(120.0, 160.0, 165.0, 163.0), 70, 72).findings()).isEmpty();
    assertThat(new Footprint(List.of(150.0, 160.0, 170.0, 180.0), 70, 90).findings()).hasSize(2);
  }

  private void disturb(Disturbance.Target target, Disturbance.Action action, int second) {
    disturbances = List.of(new Disturbance(target, action, new Span(at(second), at(second + 2))));
  }

  private List<String> verdict(Work work, int seconds, int exit, boolean whole) {
    Span span = new Span(at(0), at(seconds));
    Attempt attempt =
        new Attempt(NAME, work, User.ALICE, Route.TRANSLATED, span, exit, whole, "an error");
    return new Judge(disturbances, new Aftermath(jobs, runs, Set.of(), released))
        .judge(attempt).stream()
            .map(each -> (each.isFault() ? "fault: " : "Slurm: ") + each.text().split(":", 2)[0])
            .toList();
  }

  private static Instant at(int second) {
    return Instant.ofEpochSecond(second);
  }
}
