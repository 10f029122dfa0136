package org.slurmcompat.codecs.meaning;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Type;

/** How one typed field of slurmdbd's configuration is spelled in pairs of text. */
sealed interface DaemonSetting {
  Map<String, DaemonSetting> BY_FIELD =
      Map.ofEntries(
          Map.entry("archive_dir", new Text("ArchiveDir")),
          Map.entry("archive_script", new Text("ArchiveScript")),
          Map.entry("commit_delay", new Count("CommitDelay")),
          Map.entry("dbd_addr", new Text("DbdAddr")),
          Map.entry("dbd_backup", new Text("DbdBackupHost")),
          Map.entry("dbd_host", new Text("DbdHost")),
          Map.entry("dbd_port", new Count("DbdPort")),
          Map.entry("debug_level", new Level("DebugLevel")),
          Map.entry("default_qos", new Text("DefaultQOS")),
          Map.entry(
              "flags",
              new Switches(
                  Map.of(
                      "AllowNoDefAcct", 0x1,
                      "DisableCoordDBD", 0x4,
                      "DisableArchiveCommands", 0x10,
                      "DisableRollups", 0x20))),
          Map.entry("log_file", new Text("LogFile")),
          Map.entry("max_purge_limit", new Count("MaxPurgeLimit")),
          Map.entry("max_time_range", new Span("MaxQueryTimeRange")),
          Map.entry("parameters", new Text("Parameters")),
          Map.entry("pid_file", new Text("PidFile")),
          Map.entry("purge_event", new Purge("PurgeEventAfter", "ArchiveEvents")),
          Map.entry("purge_job", new Purge("PurgeJobAfter", "ArchiveJobs")),
          Map.entry("purge_resv", new Purge("PurgeResvAfter", "ArchiveResvs")),
          Map.entry("purge_step", new Purge("PurgeStepAfter", "ArchiveSteps")),
          Map.entry("purge_suspend", new Purge("PurgeSuspendAfter", "ArchiveSuspend")),
          Map.entry("purge_txn", new Purge("PurgeTXNAfter", "ArchiveTXN")),
          Map.entry("purge_usage", new Purge("PurgeUsageAfter", "ArchiveUsage")),
          Map.entry("purge_jobscript", new Purge("PurgeJobScriptAfter", "ArchiveJobScript")),
          Map.entry("purge_jobenv", new Purge("PurgeJobEnvAfter", "ArchiveJobEnv")),
          Map.entry("storage_loc", new Text("StorageLoc")),
          Map.entry("storage_pass_script", new Text("StoragePassScript")),
          Map.entry("storage_user", new Text("StorageUser")),
          Map.entry("syslog_debug", new Level("DebugLevelSyslog")),
          Map.entry("track_wckey", new Switches(Map.of("TrackWCKey", 1))),
          Map.entry("track_ctld", new Switches(Map.of("TrackSlurmctldDown", 1))));

  @Nullable Object read(Map<String, String> pairs);

  void write(@Nullable Object value, Map<String, @Nullable String> pairs);

  private static long number(@Nullable Object value) {
    return (Long) requireNonNull(value);
  }

  private static boolean isYes(String key, Map<String, String> pairs) {
    return "yes".equalsIgnoreCase(pairs.get(key));
  }

  private static String yesOrNo(boolean isSet) {
    return isSet ? "Yes" : "No";
  }

  /** The same text in both forms. */
  record Text(String key) implements DaemonSetting {
    @Override
    public @Nullable Object read(Map<String, String> pairs) {
      return pairs.get(key);
    }

    @Override
    public void write(@Nullable Object value, Map<String, @Nullable String> pairs) {
      pairs.put(key, (String) value);
    }
  }

  /** A number. Older daemons say only Yes or No of CommitDelay. */
  record Count(String key) implements DaemonSetting {
    @Override
    public Object read(Map<String, String> pairs) {
      String text = pairs.getOrDefault(key, "");
      return text.matches("\\d{1,10}") ? Long.parseLong(text) : isYes(key, pairs) ? 1L : 0L;
    }

    @Override
    public void write(@Nullable Object value, Map<String, @Nullable String> pairs) {
      pairs.put(key, Long.toString(number(value)));
    }
  }

  /** A level of logging. */
  record Level(String key) implements DaemonSetting {
    private static final List<String> NAMES =
        List.of(
            "quiet", "fatal", "error", "info", "verbose", "debug", "debug2", "debug3", "debug4",
            "debug5");

    @Override
    public Object read(Map<String, String> pairs) {
      int level = NAMES.indexOf(pairs.getOrDefault(key, ""));
      return (long) (level < 0 ? NAMES.size() : level);
    }

    @Override
    public void write(@Nullable Object value, Map<String, @Nullable String> pairs) {
      long level = number(value);
      pairs.put(key, level < NAMES.size() ? NAMES.get((int) level) : null);
    }
  }

  /** Bits that each have a key. */
  record Switches(Map<String, Integer> bits) implements DaemonSetting {
    @Override
    public Object read(Map<String, String> pairs) {
      return bits.entrySet().stream()
          .filter(bit -> isYes(bit.getKey(), pairs))
          .mapToLong(Map.Entry::getValue)
          .sum();
    }

    @Override
    public void write(@Nullable Object value, Map<String, @Nullable String> pairs) {
      bits.forEach((key, bit) -> pairs.put(key, yesOrNo((number(value) & bit) != 0)));
    }
  }

  /** Seconds, spelled {@code [days-]hh:mm:ss}. */
  record Span(String key) implements DaemonSetting {
    private static final Pattern FORM = Pattern.compile("(?:(\\d{1,5})-)?(\\d\\d:\\d\\d:\\d\\d)");
    private static final long UNLIMITED = Type.Scalar.U32.infinite();

    @Override
    public Object read(Map<String, String> pairs) {
      Matcher span = FORM.matcher(pairs.getOrDefault(key, ""));
      if (!span.matches()) {
        return UNLIMITED;
      }
      long days = span.group(1) == null ? 0 : Long.parseLong(span.group(1));
      return Duration.ofDays(days).toSeconds() + LocalTime.parse(span.group(2)).toSecondOfDay();
    }

    @Override
    public void write(@Nullable Object value, Map<String, @Nullable String> pairs) {
      Duration span = Duration.ofSeconds(number(value));
      String days = span.toDays() == 0 ? "" : span.toDays() + "-";
      String time =
          "%02d:%02d:%02d"
              .formatted(span.toHoursPart(), span.toMinutesPart(), span.toSecondsPart());
      pairs.put(key, number(value) == UNLIMITED ? "UNLIMITED" : days + time);
    }
  }

  /** An age, with one bit for its unit and one for archiving what is purged. */
  record Purge(String key, String archiveKey) implements DaemonSetting {
    private static final Pattern FORM = Pattern.compile("(\\d{1,5}) (hours|days|months)\\*?");
    private static final List<String> UNITS = List.of("hours", "days", "months");
    private static final long HOURS = 0x10000;
    private static final long ARCHIVE = 0x80000;
    private static final long NEVER = Type.Scalar.U32.noVal();

    @Override
    public Object read(Map<String, String> pairs) {
      Matcher age = FORM.matcher(pairs.getOrDefault(key, ""));
      if (!age.matches()) {
        return NEVER;
      }
      long unit = HOURS << UNITS.indexOf(age.group(2));
      return Long.parseLong(age.group(1)) | unit | (isYes(archiveKey, pairs) ? ARCHIVE : 0);
    }

    @Override
    public void write(@Nullable Object value, Map<String, @Nullable String> pairs) {
      long purge = number(value);
      boolean archives = purge != NEVER && (purge & ARCHIVE) != 0;
      String unit =
          UNITS.get(Math.min(Long.numberOfTrailingZeros(purge / HOURS), UNITS.size() - 1));
      pairs.put(archiveKey, yesOrNo(archives));
      pairs.put(key, purge == NEVER ? "NONE" : purge % HOURS + " " + unit + (archives ? "*" : ""));
    }
  }
}
