package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.meaning.RecordCrossing.request;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Struct;

class AccountingFiltersTest {
  private static final long NO_VAL = 0xfffffffeL;

  private static Struct job(long id, long step) {
    return new Struct()
        .set("job_id", id)
        .set("step_id", step)
        .set("array_task_id", NO_VAL)
        .set("het_job_offset", NO_VAL);
  }

  @Test
  void switchesBecomeFlagsAndBack() {
    Struct switches = new Struct().set("only_defs", 1).set("without_parent_limits", 1);

    assertThat(request("AssociationFilter", "20.11", "24.11", switches).number("flags"))
        .isEqualTo(0x44);
    assertThat(
            request("AssociationFilter", "24.11", "20.11", new Struct().set("flags", 0x44)).asMap())
        .containsEntry("only_defs", 1L)
        .containsEntry("without_parent_limits", 1L)
        .containsEntry("with_usage", 0L);
    assertThat(
            request("AccountFilter", "23.11", "26.05", new Struct().set("with_coords", 1))
                .number("flags"))
        .isEqualTo(4);
  }

  @Test
  void ungroupedUsageIsUsageAndUsageByQosIsRefused() {
    Struct ungrouped = new Struct().set("flags", 0x100);

    assertThat(request("AssociationFilter", "26.05", "22.05", ungrouped).number("with_usage"))
        .isOne();
    assertThat(request("AssociationFilter", "26.05", "24.11", ungrouped).number("flags"))
        .isEqualTo(2);
    assertThatThrownBy(
            () -> request("AssociationFilter", "24.11", "22.05", new Struct().set("flags", 0x80)))
        .hasMessageStartingWith("a report by QOS needs Slurm 24.11");
  }

  @Test
  void anAbsentFilterDoesNotSelectUsersOnly() {
    assertThat(
            request("AssociationFilter", "24.11", "22.05", new Struct().set("present", 0)).asMap())
        .containsEntry("user_list", null);
  }

  @Test
  void reasonsInTextAreRenumbered() {
    Struct filter = new Struct().set("flags", 0).set("reason_list", List.of("1", "19"));

    assertThat(request("AccountedJobFilter", "19.05", "24.11", filter).list("reason_list"))
        .isEqualTo(List.of("1", "20"));
    assertThatThrownBy(
            () ->
                request(
                    "AccountedJobFilter",
                    "19.05",
                    "24.11",
                    filter.set("reason_list", List.of("x"))))
        .isInstanceOf(MalformedMessage.class);
  }

  @Test
  void theBatchStepHasItsOwnNumberInAFilter() {
    assertThat(request("SelectedJob", "24.11", "20.02", job(7, 0xfffffffbL)).number("step_id"))
        .isEqualTo(0xffffffffL);
    assertThat(request("SelectedJob", "20.02", "24.11", job(7, 0xffffffffL)).number("step_id"))
        .isEqualTo(0xfffffffbL);
    assertThat(request("SelectedJob", "20.02", "24.11", job(7, NO_VAL)).number("step_id"))
        .isEqualTo(NO_VAL);
  }

  @Test
  void theNodesOfEventsAreExpandedAndJoined() {
    assertThat(
            request("EventFilter", "24.11", "19.05", new Struct().set("node_list", "n[1-2]"))
                .list("node_list"))
        .isEqualTo(List.of("n1", "n2"));
    assertThat(
            request(
                    "EventFilter",
                    "19.05",
                    "24.11",
                    new Struct().set("node_list", List.of("a", "b")))
                .text("node_list"))
        .isEqualTo("a,b");
  }

  @Test
  void theOldestReleaseAmendsExactlyOneJob() {
    Struct one =
        new Struct().set("cluster_list", List.of("lab")).set("step_list", List.of(job(7, NO_VAL)));
    Struct old = request("JobAmendment", "24.11", "19.05", one);

    assertThat(old.asMap()).containsEntry("cluster", "lab").containsEntry("job_id", 7L);
    assertThat(
            request("JobAmendment", "19.05", "24.11", old)
                .structs("step_list")
                .get(0)
                .number("job_id"))
        .isEqualTo(7);
    assertThatThrownBy(
            () ->
                request(
                    "JobAmendment",
                    "24.11",
                    "19.05",
                    one.set("step_list", List.of(job(7, NO_VAL), job(8, NO_VAL)))))
        .hasMessageContaining("one plain JobID needs Slurm 20.02");
    assertThatThrownBy(
            () ->
                request("JobAmendment", "24.11", "19.05", one.set("userid_list", List.of("1001"))))
        .isInstanceOf(Refusal.class);
  }
}
