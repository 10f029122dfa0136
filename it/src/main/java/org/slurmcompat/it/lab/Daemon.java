package org.slurmcompat.it.lab;

import static org.slurmcompat.it.lab.User.ROOT;

import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One daemon of a site. */
public final class Daemon {
  private final String name;
  private final Shell shell;
  private final SiteDirectory site;

  Daemon(String name, Shell shell, SiteDirectory site) {
    this.name = name;
    this.shell = shell;
    this.site = site;
  }

  /** Starts it, with further arguments, unless it runs; returns when it listens. */
  public void start(String... arguments) {
    control("start", arguments);
  }

  /** Starts a gateway that takes over from the running one, and stands for the new one from now. */
  public void replace(String... arguments) {
    control("replace", arguments);
  }

  /** The same daemon, to be started under this limit of descriptors. */
  public Daemon withOpenFiles(int limit) {
    return new Daemon(name, shell.with("OPEN_FILES", Integer.toString(limit)), site);
  }

  /** The same gateway, to be started with these further options of Java. */
  public Daemon withJavaOptions(String options) {
    return new Daemon(name, shell.with("COMPAT_JAVA_OPTS", options), site);
  }

  /** Asks it to end, and returns when it has. */
  public void stop() {
    control("stop");
  }

  public void kill() {
    control("stop", "KILL");
  }

  /** Sends a signal such as {@code HUP}. */
  public void signal(String signal) {
    control("signal", signal);
  }

  /** All that it has logged, across restarts. */
  public String log() {
    return site.log(name);
  }

  /** A line of its /proc status, such as VmRSS, in MB. */
  public double megabytes(String field) {
    return inProc("awk '/^%s:/ {print $2}' status".formatted(field)) * 1024 / 1e6;
  }

  public long descriptors() {
    return inProc("ls fd | wc -l");
  }

  /** The processor time that all of its threads have used. */
  public Duration processorTime() {
    return Duration.ofMillis(
        inProc("awk -v ticks=$(getconf CLK_TCK) '{print int(($14 + $15) * 1000 / ticks)}' stat"));
  }

  public boolean isRunning() {
    return shell.run(ROOT, "test -d /proc/$(</lab/run/%s.pid)/fd".formatted(name)).exit() == 0;
  }

  /** The number that a script prints in the daemon's directory of /proc. */
  private long inProc(String script) {
    return Long.parseLong(
        shell.output(ROOT, "cd /proc/$(</lab/run/%s.pid); %s".formatted(name, script)));
  }

  private void control(String action, String... arguments) {
    String words = Stream.of(arguments).map(Shell::quote).collect(Collectors.joining(" "));
    shell.output(ROOT, "/opt/lab/daemon %s %s %s".formatted(action, name, words));
  }
}
