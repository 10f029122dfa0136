package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.meaning.RecordCrossing.reply;
import static org.slurmcompat.codecs.meaning.RecordCrossing.request;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class AccountingRecordsTest {
  private static final long NO_VAL = 0xfffffffeL;

  @Test
  void clearingAllFlagsPassesAndANewFlagDoesNot() {
    assertThat(
            request("Qos", "26.05", "20.11", new Struct().set("flags", 0xcfffffffL))
                .number("flags"))
        .isEqualTo(0xcfffffffL);
    assertThatThrownBy(() -> request("Qos", "26.05", "20.11", new Struct().set("flags", 0x400)))
        .hasMessageStartingWith("Flags=Relative needs Slurm 23.11");
    assertThatThrownBy(() -> request("Resource", "26.05", "22.05", new Struct().set("flags", 1)))
        .hasMessageStartingWith("Flags=Absolute needs Slurm 23.02");
  }

  @Test
  void anAmendedLimitIsNotTakenForANewOne() {
    assertThat(
            request("Qos", "26.05", "24.11", new Struct().set("grp_tres", "1=4")).text("grp_tres"))
        .isEqualTo("1=4");
    assertThatThrownBy(
            () -> request("Qos", "26.05", "24.11", new Struct().set("grp_tres", "1=4,2=+9")))
        .hasMessageContaining("+= or -= needs Slurm 25.11");
  }

  @Test
  void usageIsResetEverywhereAndSetOnlyWhereItCanBe() {
    Struct reset = new Struct().set("qos", new Struct().set("id", 7));
    Struct set = new Struct().set("usage", new Struct().set("usage_raw", "4711.000000"));

    assertThat(request("QosUsageChange", "24.11", "22.05", reset).struct("qos").number("id"))
        .isEqualTo(7);
    assertThat(request("QosUsageChange", "22.05", "24.11", reset).struct("usage").text("usage_raw"))
        .isEqualTo("0.000000");
    assertThatThrownBy(() -> request("QosUsageChange", "24.11", "22.05", set))
        .hasMessageStartingWith("RawUsage above 0 needs Slurm 23.11");
  }

  @Test
  void aJobThatNeverRanStartsAtItsEndForAnOldClient() {
    Struct job = new Struct().set("start", NO_VAL).set("end", 500);

    assertThat(reply("AccountedJob", "24.11", "21.08", job).number("start")).isEqualTo(500);
    assertThat(reply("AccountedJob", "24.11", "22.05", job).number("start")).isEqualTo(NO_VAL);
  }

  @Test
  void theStepsOfAnOldDaemonNameTheirJob() {
    Struct job = new Struct().set("job_id", 7).set("steps", List.of(new Struct(), new Struct()));

    assertThat(reply("AccountedJob", "20.02", "20.11", job).structs("steps"))
        .map(step -> step.number("job_id"))
        .containsExactly(7L, 7L);
  }

  @Test
  void anAmendmentThatWouldBeIgnoredIsRefusedButARunawayJobIsNot() {
    Struct job = new Struct().set("admin_comment", "noted");

    assertThatThrownBy(() -> request("AccountedJob", "24.11", "21.08", job))
        .hasMessageContaining("AdminComment needs Slurm 22.05");
    assertThat(
            request("AccountedJob", "24.11", "21.08", job.set("job_id", 7)).text("admin_comment"))
        .isEqualTo("noted");
  }

  @Test
  void aClusterNamesASelectPluginOnlyInAReply() {
    assertThat(reply("Cluster", "24.11", "20.11", new Struct()).number("plugin_id_select"))
        .isEqualTo(109);
    assertThat(
            reply("Cluster", "23.11", "20.11", new Struct().set("plugin_id_select", 0))
                .number("plugin_id_select"))
        .isEqualTo(109);
    assertThat(request("Cluster", "24.11", "20.11", new Struct()).number("plugin_id_select"))
        .isZero();
  }

  @Test
  void statisticsCrossBetweenArraysAndRecords() {
    Struct arrays =
        new Struct()
            .set("rollup_counts", List.of(1L, 2L, 3L))
            .set("rollup_times", List.of(4L, 5L, 6L))
            .set("rollup_max_times", List.of(7L, 8L, 9L))
            .set("rpc_ids", List.of(1444L))
            .set("rpc_counts", List.of(10L))
            .set("rpc_times", List.of(11L));
    Struct records = reply("DaemonStatistics", "19.05", "24.11", arrays);

    assertThat(records.structs("rpcs"))
        .containsExactly(new Struct().set("count", 10).set("id", 1444).set("time", 11));
    assertThat(reply("DaemonStatistics", "24.11", "19.05", records).asMap())
        .containsAllEntriesOf(arrays.asMap())
        .containsEntry("rollup_count", 3L)
        .containsEntry("user_count", 0L);
  }

  @Test
  void settingsCrossBetweenTextAndFields() {
    List<Struct> pairs =
        Map.of(
                "PurgeJobAfter", "12 days*",
                "ArchiveJobs", "Yes",
                "PurgeStepAfter", "NONE",
                "MaxQueryTimeRange", "2-03:04:05",
                "DebugLevel", "debug2",
                "DbdHost", "ctl",
                "DbdPort", "6819",
                "DisableCoordDBD", "Yes")
            .entrySet()
            .stream()
            .map(pair -> new Struct().set("name", pair.getKey()).set("value", pair.getValue()))
            .toList();
    Struct fields =
        reply("DaemonConfiguration", "24.11", "26.05", new Struct().set("settings", pairs));

    assertThat(fields.asMap())
        .containsEntry("purge_job", 0xa000cL)
        .containsEntry("purge_step", NO_VAL)
        .containsEntry("max_time_range", 183_845L)
        .containsEntry("debug_level", 6L)
        .containsEntry("flags", 4L);
    assertThat(reply("DaemonConfiguration", "26.05", "24.11", fields).structs("settings"))
        .containsAll(pairs);
  }
}
