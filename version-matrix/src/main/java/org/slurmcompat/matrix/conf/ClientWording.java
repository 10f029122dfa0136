package org.slurmcompat.matrix.conf;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.Release;

/**
 * Puts the selected settings into a form that the client's release accepts. Every command checks
 * some keys against others and stops if they disagree, and each release has checks and defaults of
 * its own.
 */
final class ClientWording {
  private static final String COMMUNICATION = "CommunicationParameters";
  private static final String DEFAULT_COMMAND = "SallocDefaultCommand";
  private static final Pattern SRUN = Pattern.compile("\\s*(?:exec\\s+)?(?:\\S*/)?srun\\s+(.+)");
  private static final String CONS_TRES = "select/cons_tres";

  /** Newer releases let slurm.conf leave off a plugin's type, as in "cons_tres". */
  private static final List<String> NEED_THEIR_TYPE =
      List.of(
          "CredType",
          "JobAcctGatherType",
          "JobCompType",
          "PreemptType",
          "PriorityType",
          "ProctrackType",
          "SelectType",
          "TopologyPlugin");

  private final SlurmConf conf;
  private final ClientReads reads;
  private final Selection selection;

  ClientWording(SlurmConf conf, ClientReads reads, Selection selection) {
    this.conf = conf;
    this.reads = reads;
    this.selection = selection;
  }

  void adapt() {
    renamedKeys();
    selector();
    priority();
    preemption();
    launching();
    shellOfSalloc();
    completedJobs();
    // The first versions of 23.11 stop at this flag.
    selection.drop(
        "DebugFlags", "GLOB_SILENCE", "it concerns Include lines, and this file has none");
    NEED_THEIR_TYPE.forEach(
        key ->
            selection
                .value(key)
                .ifPresent(name -> selection.set(key, Vocabulary.pluginOf(key, name))));
  }

  private void renamedKeys() {
    rename("SbcastParameters", "BcastParameters");
    rename("BcastParameters", "SbcastParameters");
    Optional<String> newForm = conf.option(COMMUNICATION, "keepalivetime");
    if (isFrom(Release.V22_05)) {
      conf.value("KeepAliveTime")
          .filter(seconds -> newForm.isEmpty())
          .ifPresent(
              seconds -> {
                selection.add(COMMUNICATION, "keepalivetime=" + seconds);
                selection.excuse("KeepAliveTime");
              });
    } else if (newForm.isPresent()) {
      selection.set("KeepAliveTime", newForm.get());
      selection.excuse(COMMUNICATION + "=keepalivetime");
    }
  }

  private void rename(String sites, String clients) {
    Optional<String> value = conf.value(sites);
    if (value.isPresent()
        && reads.objectionTo(clients).isEmpty()
        && conf.entry(clients).isEmpty()) {
      selection.set(clients, value.get());
      selection.excuse(sites);
    }
  }

  /** No command chooses nodes, so cons_tres can stand in for any selector. */
  private void selector() {
    if (selection.value("TopologyPlugin").isPresent()) {
      selection.drop(
          "SelectType", "(select/)?linear", "these commands refuse it beside a topology");
    }
    // Before 23.11 the default is linear, which refuses what only the other selectors can count.
    boolean needsConsTres =
        selection.has("SelectTypeParameters", "CR_(CPU|Core|Socket)(_Memory)?")
            || selection.value("MaxNodeCount").isPresent();
    if (conf.entry("SelectType").isPresent() || needsConsTres) {
      selection.set("SelectType", selection.value("SelectType").orElse(CONS_TRES));
    }
    if (!selection.has("SelectType", "(select/)?cons_tres")) {
      selection.drop("MaxNodeCount", "these commands accept it only with " + CONS_TRES);
    }
  }

  private void priority() {
    // Weights without a type are from a release whose default is multifactor.
    boolean weighted =
        conf.entries().stream()
            .anyMatch(entry -> entry.key().toLowerCase(Locale.ROOT).startsWith("priorityweight"));
    if (weighted || conf.entry("PriorityType").isPresent()) {
      selection.set("PriorityType", selection.value("PriorityType").orElse("priority/multifactor"));
    }
  }

  private void preemption() {
    String types = "(preempt/)?(qos|partition_prio)";
    if (!selection.has("PreemptMode", "cancel|requeue|suspend|on|checkpoint")
        || !selection.has("PreemptType", types)) {
      String reason = "these commands accept a PreemptType and a mode that preempts only together";
      selection.drop("PreemptType", types, reason);
      selection.drop("PreemptMode", "(?!(gang|off|cluster)$).*", reason);
    }
  }

  private void launching() {
    if (!selection.has("TaskPlugin", "(task/)?cgroup")) {
      selection.drop(
          "TaskPluginParam", "OOMKillStep", "these commands accept it only with task/cgroup");
    }
    if (isFrom(Release.V21_08) && selection.has("LaunchParameters", "disable_send_gids")) {
      selection.drop(
          "LaunchParameters",
          "enable_nss_slurm",
          "these commands refuse it beside disable_send_gids");
    }
    selection
        .value("CpuFreqDef")
        .flatMap(governor -> Vocabulary.item("CpuFreqGovernors", governor))
        .filter(row -> !row.worksIn(reads.release()))
        .ifPresent(row -> selection.drop("CpuFreqDef", ".*", reads.lacked()));
    // The client's build decides which PMIx it has, so the site's version number is left off.
    selection
        .value("MpiDefault")
        .ifPresent(type -> selection.set("MpiDefault", type.replaceAll("^mpi/|_v\\d$", "")));
  }

  /** From 20.11 a site can only name the options of the srun that a bare salloc starts. */
  private void shellOfSalloc() {
    Matcher command = SRUN.matcher(conf.value(DEFAULT_COMMAND).orElse(""));
    if (isFrom(Release.V20_11) && command.matches()) {
      selection.add("LaunchParameters", "use_interactive_step");
      selection.set("InteractiveStepOptions", command.group(1));
      selection.excuse(DEFAULT_COMMAND);
    }
  }

  /** Only a text file can be read without a login, and its place may hold one for other stores. */
  private void completedJobs() {
    if (selection.has("JobCompType", "(jobcomp/)?filetxt")) {
      return;
    }
    String reason = "sacct --completion can read only jobcomp/filetxt without a database login";
    List.of("JobCompType", "JobCompLoc").forEach(key -> selection.drop(key, reason));
  }

  private boolean isFrom(Release release) {
    return reads.release().isAtLeast(release);
  }
}
