package org.slurmcompat.codecs.emulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.slurmcompat.codecs.emulation.ListingController.COMPLETE;
import static org.slurmcompat.codecs.emulation.ListingController.NO_VAL;
import static org.slurmcompat.codecs.emulation.ListingController.PENDING;
import static org.slurmcompat.codecs.emulation.ListingController.RUNNING;
import static org.slurmcompat.codecs.emulation.ListingController.component;
import static org.slurmcompat.codecs.emulation.ListingController.job;
import static org.slurmcompat.codecs.emulation.ListingController.task;
import static org.slurmcompat.codecs.emulation.ListingController.waitingTasks;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

class KillJobsTest {
  private static final long INVALID_JOB_ID = 2017;
  private static final long ACCESS_DENIED = 2002;
  private static final long BACKOFF = 1804;

  private static Struct request(String... jobIds) {
    return new Struct().set("state", 12).set("signal", 9).set("job_ids", List.of(jobIds));
  }

  private static Message kill(ListingController controller, Struct request) {
    return controller.run(new KillJobs(), "REQUEST_KILL_JOBS", request);
  }

  @ParameterizedTest
  @CsvSource({
    "account, physics, account, physics, physics2",
    "job_name, a, name, a, A",
    "partition, main, partition, 'short,main', mainly",
    "qos, high, qos, high,",
    "reservation, later, resv_name, 'later,now', now",
    "wckey, key, wckey, *key, other",
    "wckey, *key, wckey, *key, key",
    "nodelist, 'n[3-4]', nodes, 'n[1-3]', 'n[1-2],n30'"
  })
  void signalsOnlyWhatAFilterMatches(
      String filter, String wanted, String field, String matching, String other) {
    ListingController controller =
        new ListingController(
            job(1, RUNNING).set(field, other),
            job(2, RUNNING).set(field, matching),
            job(3, COMPLETE).set(field, matching));

    Message reply = kill(controller, request().set(filter, wanted));

    assertThat(controller.signalled()).containsExactly("2");
    assertThat(reply.body().list("results")).isEmpty();
  }

  @Test
  void allFiltersMustHold() {
    ListingController controller =
        new ListingController(
            job(1, RUNNING).set("user_id", 7),
            job(2, PENDING).set("user_id", 7),
            job(3, PENDING).set("user_id", 8));

    kill(controller, request().set("user_name", "u").set("user_id", 7).set("state", PENDING));

    assertThat(controller.signalled()).containsExactly("2");
    assertThat(controller.asked).startsWith("REQUEST_JOB_USER_INFO");
  }

  @ParameterizedTest
  @CsvSource({
    "10, 10",
    "10_*, 10",
    "10_[1-7], '10_[4-7] 10_[1-2]'",
    "10_2, 10_[2]",
    "10_5, 10_[5]",
    "12, 10_[2]",
    "'10_[1,4-9:2]', '10_[4,6] 10_[1]'",
    "10_4 10_6 10_4, '10_[4,6]'",
    "20, 20",
    "20+1, 21",
    "21 20, 20"
  })
  void signalsEachNamedJobOnceAndWaitingTasksFirst(String named, String signalled) {
    ListingController controller =
        new ListingController(
            task(11, RUNNING, 10, 1),
            task(12, RUNNING, 10, 2),
            task(13, COMPLETE, 10, 3),
            waitingTasks(10, "0x00F0"),
            component(20, 0),
            component(20, 1));

    kill(controller, request(named.split(" ", -1)));

    assertThat(String.join(" ", controller.signalled())).isEqualTo(signalled);
  }

  @Test
  void aFilterNeverTurnsIntoTheWholeArray() {
    ListingController controller =
        new ListingController(task(11, RUNNING, 10, 1), waitingTasks(10, "0x00F0"));

    kill(controller, request("10").set("state", PENDING));

    assertThat(controller.signalled()).containsExactly("10_[4-7]");
  }

  @Test
  void theLastTaskOfAnArrayIsNotTheWholeArray() {
    ListingController controller =
        new ListingController(task(11, RUNNING, 10, 1), task(10, RUNNING, 10, 2));

    kill(controller, request("10_2"));

    assertThat(controller.signalled()).containsExactly("10_[2]");
  }

  @Test
  void saysWhyANamedJobWasLeftAlone() {
    ListingController controller =
        new ListingController(job(1, COMPLETE), job(2, RUNNING), job(3, RUNNING).set("name", "a"))
            .answering("REQUEST_JOB_INFO_SINGLE", INVALID_JOB_ID)
            .answering("REQUEST_KILL_JOB", ACCESS_DENIED);

    Message reply = kill(controller, request("9", "1", "2", "3").set("job_name", "a"));

    assertThat(reply.body().structs("results"))
        .extracting(result -> result.get("job_id"), result -> result.get("message"))
        .containsExactly(
            tuple(9L, "Invalid job id specified"),
            tuple(1L, "Job/step already completing or completed"),
            tuple(2L, "Job name (null) != filter name a: Cannot signal job"),
            tuple(3L, "Access/permission denied"));
  }

  @Test
  void passesOnTheSignalAndFlagsButReportsSuccessItself() {
    ListingController controller = new ListingController(task(11, RUNNING, 10, 1));

    Message reply = kill(controller, request("11").set("signal", 10).set("flags", 0x801));

    assertThat(controller.signals.get(0).asMap())
        .containsEntry("signal", 10L)
        .containsEntry("flags", 1L);
    assertThat(reply.body().structs("results").get(0).asMap())
        .containsAllEntriesOf(
            Map.of(
                "error_code",
                0L,
                "job_id",
                10L,
                "array_task_id",
                1L,
                "real_job_id",
                11L,
                "step_id",
                NO_VAL));
  }

  @Test
  void repeatsASignalThatTheControllerPutOff() {
    ListingController controller =
        new ListingController(job(1, RUNNING)).answering("REQUEST_KILL_JOB", BACKOFF);

    assertThat(kill(controller, request("1")).body().list("results")).isEmpty();
    assertThat(controller.signalled()).containsExactly("1", "1");
  }

  @Test
  void signalsNothingWithoutAListingOrWithoutAnyCondition() {
    ListingController controller =
        new ListingController(job(1, RUNNING)).answering("REQUEST_JOB_INFO", BACKOFF);

    assertThat(kill(controller, request().set("state", RUNNING)).body().get("return_code"))
        .isEqualTo(BACKOFF);
    assertThat(kill(controller, request()).body().get("return_code")).isEqualTo(2173L);
    assertThat(controller.signals).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"s8FX3M2QJ5T400", "", "1_[3-1]", "1_[0-9999999]", "1_2+3", "4294967294"})
  void oneBadIdRefusesTheWholeRequest(String id) {
    ListingController controller = new ListingController(job(1, RUNNING));

    assertThatThrownBy(() -> kill(controller, request("1", id))).isInstanceOf(Refusal.class);
    assertThat(controller.asked).isEmpty();
  }

  @Test
  void refusesACommentThatItCannotLeave() {
    assertThatThrownBy(
            () -> kill(new ListingController(), request("1").set("admin_comment", "why")))
        .hasMessageStartingWith("--admin-comment needs Slurm 25.11; this cluster runs 22.05");
  }
}
