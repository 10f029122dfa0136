package org.slurmcompat.matrix.conf;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.slurmcompat.matrix.rules.Severity;

/** What every reader of slurm.conf demands of its settings, beyond the form of each. */
final class SettingRules {
  private static final long LAST_JOB_ID = 0x03ffffff;
  private static final long DEFAULT_LAST_JOB_ID = 0x03ff0000;

  private final Reading reading;

  private SettingRules(Reading reading) {
    this.reading = reading;
  }

  static void check(Reading reading) {
    SettingRules rules = new SettingRules(reading);
    rules.identity();
    rules.limits();
    rules.exclusiveFlags();
    rules.companions();
    rules.selection();
    rules.preemption();
    rules.prolog();
    rules.binding();
  }

  /** The select plugin, which 23.11 gave another default. */
  static String selectType(Reading reading) {
    return reading
        .entry("SelectType")
        .map(entry -> Vocabulary.pluginOf("SelectType", entry.value()))
        .orElse(reading.in("23.11..") ? "select/cons_tres" : "select/linear");
  }

  static void bothProtocolsOff(Reading reading) {
    reading
        .with("CommunicationParameters", "disableipv4")
        .filter(it -> reading.in("20.11..") && reading.with(it.key(), "enableipv6").isEmpty())
        .ifPresent(it -> reading.conflict(it, "leaves no network protocol", "Add EnableIPv6."));
  }

  private void identity() {
    if (reading.text("ClusterName").isEmpty()) {
      reading.missing("ClusterName", "which every command and daemon needs");
    }
    List<Entry> controllers =
        reading.conf().all("SlurmctldHost").stream().filter(it -> !reading.leavesOut(it)).toList();
    Set<String> names = new HashSet<>();
    for (Entry controller : controllers) {
      if (!names.add(controller.value().replaceFirst("\\(.*", ""))) {
        reading.conflict(controller, "names a controller for the second time", "Delete the line.");
      }
    }
    if (!controllers.isEmpty()) {
      return;
    }
    if (reading.entry("ControlMachine").isEmpty()) {
      reading.missing("SlurmctldHost", "which every command and daemon needs");
    }
    reading.with("ControlMachine", ",").ifPresent(it -> needs(it, "ControlAddr"));
    reading.entry("BackupAddr").ifPresent(it -> needs(it, "BackupController"));
  }

  private void limits() {
    reading
        .entry("MessageTimeout")
        .filter(it -> Numbers.of(Optional.of(it), 16).orElse(1L) == 0)
        .ifPresent(it -> reading.badValue(it, "leaves no time for any message", "Delete it."));
    range("MaxJobCount", "..", 1, Long.MAX_VALUE);
    range("MaxStepCount", "..", 1, Long.MAX_VALUE);
    range("MaxDBDMsgs", "..", 10_000, Long.MAX_VALUE);
    range("MaxNodeCount", "22.05..24.05", 0, Integer.MAX_VALUE);
    range("MaxNodeCount", "24.11..", 0, 65_536);
    range("FirstJobId", "21.08..", 1, Long.MAX_VALUE);
    reading
        .entry("PropagatePrioProcess")
        .filter(it -> Numbers.of(Optional.of(it), 16).orElse(0L) > 2)
        .ifPresent(it -> reading.badValue(it, "is not 0, 1 or 2", ""));
    long last = Math.min(number("MaxJobId").orElse(DEFAULT_LAST_JOB_ID), LAST_JOB_ID);
    if (number("FirstJobId").orElse(1L) > last) {
      reading
          .entry("FirstJobId")
          .or(() -> reading.entry("MaxJobId"))
          .ifPresent(it -> reading.conflict(it, "puts FirstJobId above MaxJobId", ""));
    }
    schedulerLimit("max_script_size", "21.08..", 512 << 20);
    schedulerLimit("max_submit_line_size", "23.11..", 2 << 20);
  }

  private void range(String key, String releases, long least, long most) {
    if (reading.in(releases) && number(key).filter(it -> it < least || it > most).isPresent()) {
      String limit = least > 0 ? "below " + least : "above " + most;
      reading.badValue(
          reading.entry(key).orElseThrow(),
          "is %s, which Slurm %s refuses".formatted(limit, reading.release()),
          "");
    }
  }

  private void schedulerLimit(String option, String releases, long most) {
    String key = "SchedulerParameters";
    if (reading.in(releases)
        && reading
            .conf()
            .option(key, option)
            .filter(it -> Numbers.leading(it) > most)
            .isPresent()) {
      reading.badValue(
          reading.entry(key).orElseThrow(), "sets %s above %d".formatted(option, most), "");
    }
  }

  private void exclusiveFlags() {
    bothProtocolsOff(reading);
    exclusive("JobAcctGatherParams", "22.05..", "UsePSS", "NoShared");
    exclusive("LaunchParameters", "21.08..", "enable_nss_slurm", "disable_send_gids");
    exclusive("SelectTypeParameters", "..", "CR_CPU", "CR_ONE_TASK_PER_CORE");
    exclusive("TaskPluginParam", "25.05..", "SlurmdOffSpec", "SlurmdSpecOverride");
    exclusive("PreemptMode", "22.05..", "GANG", "WITHIN");
    exclusive("HealthCheckNodeState", "26.05..", "START_ONLY", ",");
    atMostOne("SelectTypeParameters", "CR_(Socket|Core|CPU)(_Memory)?|CR_Memory", "resource");
    atMostOne("PreemptMode", "off|cluster|cancel|requeue|on|suspend|checkpoint", "mode");
    atMostOne("TaskPluginParam", "none|boards|sockets|cores|threads", "unit to bind to");
    atMostOne("TaskPluginParam", "autobind=.*", "Autobind");
  }

  private void exclusive(String key, String releases, String one, String other) {
    reading
        .with(key, one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT))
        .filter(unused -> reading.in(releases))
        .ifPresent(
            it ->
                reading.conflict(
                    it,
                    "combines %s with %s, which Slurm %s refuses"
                        .formatted(one, other.equals(",") ? "others" : other, reading.release()),
                    "Take one of them out."));
  }

  private void atMostOne(String key, String pattern, String noun) {
    reading
        .entry(key)
        .filter(
            it -> it.items().stream().filter(item -> item.matches("(?i)" + pattern)).count() > 1)
        .ifPresent(it -> reading.conflict(it, "names more than one " + noun, "Keep one."));
  }

  private void companions() {
    reading
        .with("AccountingStorageType", "mysql")
        .ifPresent(
            it ->
                reading.badValue(
                    it,
                    "is for slurmdbd.conf alone",
                    "Write accounting_storage/slurmdbd here, and run slurmdbd on the database."));
    reading.entry("MCSParameters").ifPresent(it -> needs(it, "MCSPlugin"));
    reading.with("MCSPlugin", "mcs/group").ifPresent(it -> needs(it, "MCSParameters"));
    reading
        .entry("SlurmSchedLogLevel")
        .filter(it -> Numbers.of(Optional.of(it), 16).orElse(0L) > 0)
        .ifPresent(it -> needs(it, "SlurmSchedLogFile"));
    reading
        .entry("PriorityDecayHalfLife")
        .filter(it -> Numbers.isZeroTime(it.value()))
        .ifPresent(it -> needs(it, "PriorityUsageResetPeriod"));
    for (Entry action :
        reading.in("26.05..") ? reading.conf().all("PowerAction") : List.<Entry>of()) {
      if (action.attribute("Program").isEmpty()
          || action
              .attribute("Location")
              .filter(it -> it.value().matches("(?i)slurm(ctl)?d"))
              .isEmpty()) {
        reading.badValue(action, "needs a Program, and slurmctld or slurmd as its Location", "");
      }
    }
  }

  private void needs(Entry entry, String key) {
    if (reading.entry(key).isEmpty()) {
      reading.conflict(entry, "needs " + key, "Set %s, or delete the line.".formatted(key));
    }
  }

  private void selection() {
    String select = selectType(reading);
    if (select.equals("select/linear")) {
      reading
          .entry("SelectTypeParameters")
          .filter(it -> consumesProcessors(reading))
          .ifPresent(
              it ->
                  reading.conflict(
                      it,
                      "does not go with select/linear, which hands out whole nodes",
                      "Write SelectType=select/cons_tres, or CR_Memory here."));
      if (reading.in("24.05..") && reading.text("TopologyPlugin").equals("topology/tree")) {
        String message = "Slurm %s refuses select/linear beside topology/tree";
        reading.add(
            "conf.linear-tree",
            Severity.ERROR,
            reading.entry("SelectType").orElseThrow(),
            message.formatted(reading.release()),
            "");
      }
    }
    if (!select.equals("select/cons_tres")) {
      reading
          .entry("MaxNodeCount")
          .filter(unused -> reading.in("23.02..") || number("MaxNodeCount").orElse(0L) > 0)
          .or(
              () ->
                  reading
                      .with("TaskPluginParam", "slurmdspecoverride")
                      .filter(it -> reading.in("25.05..")))
          .ifPresent(it -> reading.conflict(it, "needs SelectType=select/cons_tres", ""));
    }
  }

  static boolean consumesProcessors(Reading reading) {
    return reading.conf().items("SelectTypeParameters").stream()
        .anyMatch(item -> item.matches("(?i)CR_(Socket|Core|CPU)(_Memory)?"));
  }

  private void preemption() {
    List<String> modes = List.of(reading.text("PreemptMode").split(","));
    boolean preempts =
        modes.stream().anyMatch(mode -> mode.matches("cancel|requeue|on|suspend|checkpoint"));
    if (modes.equals(List.of("suspend")) || modes.equals(List.of("on"))) {
      reading.conflict(
          reading.entry("PreemptMode").orElseThrow(), "needs GANG too", "Write SUSPEND,GANG.");
    }
    String type = reading.text("PreemptType");
    if ((type.isEmpty() || type.equals("preempt/none")) && (preempts || modes.contains("within"))) {
      reading.conflict(
          reading.entry("PreemptMode").orElseThrow(), "needs a PreemptType that preempts", "");
    } else if (type.matches("preempt/(qos|partition_prio)") && !preempts) {
      reading.conflict(
          reading.entry("PreemptType").orElseThrow(), "needs a PreemptMode other than OFF", "");
    }
  }

  static boolean containsJobs(Reading reading) {
    return reading.text("PrologFlags").matches(".*(contain|x11|runinjob).*");
  }

  private void prolog() {
    boolean contains = containsJobs(reading);
    reading
        .with("PrologFlags", "nohold")
        .filter(unused -> contains)
        .ifPresent(
            it -> reading.conflict(it, "combines NoHold with a flag that contains jobs", ""));
    reading
        .with("PrologFlags", "x11")
        .filter(unused -> reading.text("ProctrackType").equals("proctrack/linuxproc"))
        .ifPresent(it -> reading.conflict(it, "does not go with proctrack/linuxproc", ""));
    reading
        .entry("NamespaceType")
        .or(() -> reading.conf().entry("JobContainerType"))
        .filter(it -> it.value().matches(".*(tmpfs|linux)") && reading.in("21.08..") && !contains)
        .ifPresent(
            it -> reading.conflict(it, "needs PrologFlags=Contain", "Add Contain to PrologFlags."));
  }

  private void binding() {
    reading
        .with("TaskPluginParam", "oomkillstep")
        .filter(unused -> reading.in("24.11.."))
        .or(
            () ->
                reading
                    .with("TaskPluginParam", "slurmdspecoverride")
                    .filter(it -> reading.in("25.05..")))
        .filter(unused -> reading.with("TaskPlugin", "cgroup").isEmpty())
        .ifPresent(it -> reading.conflict(it, "needs task/cgroup in TaskPlugin", ""));
  }

  private Optional<Long> number(String key) {
    return Numbers.of(reading.entry(key), 32);
  }
}
