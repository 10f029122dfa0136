package org.slurmcompat.matrix.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.plan.Plan.ChangedFile;
import org.slurmcompat.matrix.plan.Plan.Step;

/** Writes the steps of one stop, in the order in which its methods are called. */
final class Steps {
  private static final String SITE = "site";

  private final Release stop;
  private final String backups;
  private final List<Step> steps = new ArrayList<>();

  Steps(Release stop) {
    this.stop = stop;
    this.backups = "/var/backups/slurm-before-" + stop;
  }

  List<Step> list() {
    return List.copyOf(steps);
  }

  void decide(boolean marked) {
    add(
        "decide",
        SITE,
        "Settle the decisions%s. Best make them in the site's own files and plan again, so that later stops have them too."
            .formatted(
                marked
                    ? ", which are marked %s in this stop's files".formatted(Decisions.MARK)
                    : ""));
  }

  void rebuild(boolean isLast) {
    add(
        "rebuild",
        SITE,
        "Build what is listed against Slurm %s, and have it ready to install with Slurm.%s"
            .formatted(
                stop,
                isLast
                    ? ""
                    : " What can stay out of use until the last stop need only be built for that."));
  }

  void fixScripts() {
    add("fix-scripts", SITE, "Tell the owners of the listed scripts what to change.");
  }

  void startGateway(List<String> releases) {
    steps.add(
        new Step(
            "start-gateway",
            "clients",
            "Unless one runs there, start the gateway on each host with commands of %s, and point them at it (compat client-config). It finds the new controller by itself."
                .formatted(String.join(" or ", releases)),
            List.of("systemctl enable --now slurm-compat"),
            null));
  }

  void awaitJobs(List<Release> tooOld) {
    add(
        "await-jobs",
        SITE,
        "Wait until no job runs that started under slurmd %s: Slurm %s would lose it. Queued jobs can stay, unless the PATH that they were submitted with leads to commands that old."
            .formatted(
                tooOld.stream().map(Release::toString).collect(Collectors.joining(" or ")), stop));
  }

  /** From 25.11 a job needs a stored name, and Slurm supplies none to a job that old. */
  void nameOutputs(Release start) {
    add(
        "name-outputs",
        SITE,
        "Give each job that has been queued since %s without --output a file, or Slurm %s will start it and never end it: scontrol update JobId=ID StdOut=slurm-%%j.out, and for an array slurm-%%A_%%a.out. The same goes for jobs of any release that %s does not accept."
            .formatted(start, stop, stop));
  }

  /** Brings nodes that lag to the controller's release, which is no stop of the controller's. */
  void catchUp(List<Release> lagging, Release controller) {
    add(
        "catch-up",
        "slurmd",
        "Upgrade the nodes that run %s to %s, the controller's release: slurmctld %s would not accept them."
            .formatted(
                lagging.stream().map(Release::toString).collect(Collectors.joining(" or ")),
                controller,
                stop));
  }

  void slurmdbd(
      Optional<SlurmConf> conf,
      List<String> originals,
      List<ChangedFile> changed,
      boolean crossesOwnership) {
    String database = conf.flatMap(it -> it.value("StorageLoc")).orElse("slurm_acct_db");
    String host = conf.flatMap(it -> it.value("StorageHost")).orElse("localhost");
    List<String> backup = new ArrayList<>();
    backup.add(
        "mysqldump --single-transaction --databases %s >%s/database.sql"
            .formatted(quote(database), backups));
    backup.addAll(archive("slurmdbd-conf", originals));
    backUp(
        "slurmdbd",
        "Stop slurmdbd, and its standby if it has one. Back up the database (on %s) and slurmdbd.conf. The controller keeps its records meanwhile."
            .formatted(host),
        backup);
    add(
        "install",
        "slurmdbd",
        "Install Slurm %s on slurmdbd's host, and keep the packages from starting any daemon. If slurmctld runs there too, first stop it and back it up as below."
            .formatted(stop));
    List<String> commands = copies(changed);
    if (crossesOwnership && !originals.isEmpty()) {
      String user = conf.flatMap(it -> it.value("SlurmUser")).orElse("root");
      commands.add("chown %s %s".formatted(quote(user), quote(originals.get(0))));
      commands.add("chmod 600 " + quote(originals.get(0)));
    }
    start(
        "slurmdbd",
        changed,
        "slurmdbd, and wait until its log says that it has started. Do not interrupt it: a large database takes hours, so run that one as slurmdbd -D, out of reach of systemd's time limit.",
        commands,
        "slurmdbd converts the database, and no earlier release reads it again. Going back means restoring database.sql, without the records since.");
  }

  void slurmctld(Optional<SlurmConf> conf, List<String> originals, List<ChangedFile> changed) {
    String state = conf.flatMap(it -> it.value("StateSaveLocation")).orElse("/var/spool");
    List<String> backup = new ArrayList<>();
    if (conf.isPresent()) {
      backup.add("tar -cf %s/state.tar -C %s .".formatted(backups, quote(state)));
    }
    backup.addAll(archive("conf", originals));
    backUp(
        "slurmctld",
        "Stop slurmctld, backup controllers first. Back up StateSaveLocation and the configuration. Running jobs go on.",
        backup);
    install("slurmctld", "on the controllers");
    start(
        "slurmctld",
        changed,
        "slurmctld, the primary first. Never add -i or -c, which discard jobs.",
        copies(changed),
        "slurmctld rewrites its state, and no earlier release reads it again. Going back means restoring state.tar, without the jobs since.");
  }

  void slurmd(Optional<SlurmConf> conf, List<ChangedFile> changed) {
    String timeout = conf.flatMap(it -> it.value("SlurmdTimeout")).orElse("300");
    steps.add(
        new Step(
            "stop",
            "slurmd",
            "Stop slurmd on the nodes, all at once or some at a time. Running jobs go on, but a node that is silent for %s seconds (SlurmdTimeout) is set down and loses them."
                .formatted(timeout),
            List.of("systemctl stop slurmd"),
            null));
    install("slurmd", "on those nodes, with the plugins that were rebuilt");
    start("slurmd", changed, "slurmd.", copies(changed), "");
  }

  void clients(List<ChangedFile> changed, boolean accounting) {
    steps.add(
        new Step(
            "install",
            "clients",
            "Install Slurm %s on the login nodes%s. Until then their commands work, but none may be newer than the controller."
                .formatted(stop, changed.isEmpty() ? "" : ", with this stop's configuration"),
            copies(changed),
            null));
    steps.add(
        new Step(
            "verify",
            "clients",
            "See that the nodes are up and the jobs are there before you go on.",
            Stream.of("sinfo", "squeue", "sacct --allusers --allocations")
                .limit(accounting ? 3 : 2)
                .toList(),
            null));
  }

  private void backUp(String part, String text, List<String> backup) {
    List<String> commands = new ArrayList<>(List.of("systemctl stop " + part));
    if (!backup.isEmpty()) {
      commands.add("install -d -m 700 " + backups);
      commands.addAll(backup);
    }
    steps.add(new Step("back-up", part, text, commands, null));
  }

  private void install(String part, String where) {
    add(
        "install",
        part,
        "Install Slurm %s %s. Keep the packages from starting any daemon.".formatted(stop, where));
  }

  private void start(
      String part,
      List<ChangedFile> changed,
      String what,
      List<String> commands,
      String irreversible) {
    commands.add("systemctl start " + part);
    steps.add(
        new Step(
            "start",
            part,
            (changed.isEmpty() ? "Start " : "Put this stop's configuration in place. Start ")
                + what,
            commands,
            irreversible.isEmpty() ? null : irreversible));
  }

  private List<String> archive(String name, List<String> files) {
    return files.isEmpty()
        ? List.of()
        : List.of(
            "tar -chPf %s/%s.tar %s"
                .formatted(
                    backups,
                    name,
                    files.stream().map(Steps::quote).collect(Collectors.joining(" "))));
  }

  /** cp keeps the owner and the permissions of the file that it replaces. */
  private static List<String> copies(List<ChangedFile> changed) {
    List<String> commands = new ArrayList<>();
    for (ChangedFile file : changed) {
      if (file.written() != null) {
        commands.add("cp %s %s".formatted(quote(file.written()), quote(file.path())));
      }
    }
    return commands;
  }

  private void add(String action, String part, String text) {
    steps.add(new Step(action, part, text, List.of(), null));
  }

  private static String quote(String word) {
    return word.matches("[\\w./][\\w./@+-]*+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
