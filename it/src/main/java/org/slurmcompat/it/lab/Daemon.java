package org.slurmcompat.it.lab;

import static org.slurmcompat.it.lab.User.ROOT;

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
    String script = "awk '/^%s:/ {print $2}' /proc/$(</lab/run/%s.pid)/status";
    return Long.parseLong(shell.output(ROOT, script.formatted(field, name))) * 1024 / 1e6;
  }

  private void control(String action, String... arguments) {
    String words = Stream.of(arguments).map(Shell::quote).collect(Collectors.joining(" "));
    shell.output(ROOT, "/opt/lab/daemon %s %s %s".formatted(action, name, words));
  }
}
