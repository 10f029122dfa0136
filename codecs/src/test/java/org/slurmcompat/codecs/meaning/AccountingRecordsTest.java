package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.meaning.RecordCrossing.reply;
import static org.slurmcompat.codecs.meaning.RecordCrossing.request;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.codecs.fixtures.Fixtures;
import org.slurmcompat.codecs.fixtures.Sample;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class AccountingRecordsTest {
  private static final long NO_VAL = 0xfffffffeL;

  /** In turn: three that 26.05 withholds, seconds for "yes", no level, and one unset on 22.05. */
  private static final List<String> UNLIKE_SETTINGS =
      List.of(
          "StorageLoc",
          "StoragePassScript",
          "StorageUser",
          "CommitDelay",
          "DebugLevelSyslog",
          "AllowNoDefAcct");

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
    assertThat(records.struct("rollups").list("periods")).isEmpty();
  }

  @Test
  void theOldestClientGetsTheRollupsOfEachPeriodForAllClustersTogether() {
    Struct records =
        new Struct()
            .set("rollups", rollups(period(0, 0, 0), period(7, 900, 800), period(0, 0, 0)))
            .set(
                "cluster_rollups",
                List.of(
                    rollups(period(3, 40, 20), period(1, 5, 5), period(0, 0, 0)),
                    rollups(period(2, 50, 30), period(1, 6, 6), period(0, 0, 0))));

    assertThat(reply("DaemonStatistics", "24.11", "19.05", records).asMap())
        .containsEntry("rollup_counts", List.of(3L, 1L, 0L))
        .containsEntry("rollup_times", List.of(90L, 11L, 0L))
        .containsEntry("rollup_max_times", List.of(30L, 6L, 0L));
  }

  private static Struct rollups(Struct... periods) {
    return new Struct().set("periods", List.of(periods));
  }

  private static Struct period(long count, long total, long longest) {
    return new Struct().set("count", count).set("time_total", total).set("time_max", longest);
  }

  @ParameterizedTest
  @EnumSource(value = Release.class, mode = EnumSource.Mode.EXCLUDE, names = "V26_05")
  void settingsMadeFromFieldsReadAsAnOlderDaemonSpellsThem(Release older) {
    Map<String, String> real = settings(recordedConfiguration(older).decode());
    Map<String, String> made = settings(recordedConfiguration(Release.V26_05).translate(older));
    made.keySet().retainAll(real.keySet());
    made.keySet().removeAll(UNLIKE_SETTINGS);

    assertThat(made).containsKeys("PurgeJobAfter", "ArchiveScript", "DbdBackupHost", "DefaultQOS");
    assertThat(real).containsAllEntriesOf(made);
  }

  private static Sample recordedConfiguration(Release release) {
    return Fixtures.sample(release, "accounting-fields", "configuration", "DBD_GOT_CONFIG");
  }

  /** Releases write "Yes" or "yes". */
  private static Map<String, String> settings(Struct configuration) {
    return configuration.structs("settings").stream()
        .collect(
            Collectors.toMap(
                pair -> pair.text("name"),
                pair -> String.valueOf(pair.text("value")).toLowerCase(Locale.ROOT),
                (first, repeated) -> first));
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
