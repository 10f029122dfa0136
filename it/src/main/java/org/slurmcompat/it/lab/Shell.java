package org.slurmcompat.it.lab;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Runs Bash scripts on one host with one Slurm installation first in the PATH. Each starts in its
 * user's home with a fixed, minimal environment and no input. Any thread may use it.
 */
public final class Shell {
  /** The exit code of a script that outlasted its time limit. */
  public static final int TIMED_OUT = 124;

  private final Container container;
  private final Host host;
  private final Map<String, String> environment;
  private final Duration limit;

  Shell(Container container, Host host) {
    this(container, host, Map.of(), Poll.PATIENCE);
  }

  private Shell(Container container, Host host, Map<String, String> environment, Duration limit) {
    this.container = container;
    this.host = host;
    this.environment = environment;
    this.limit = limit;
  }

  /** Makes text one word of a script. */
  public static String quote(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }

  /** This shell with one more environment variable. */
  public Shell with(String name, String value) {
    Map<String, String> more = new TreeMap<>(environment);
    more.put(name, value);
    return new Shell(container, host, more, limit);
  }

  /** This shell with another time limit, after which a script ends with {@link #TIMED_OUT}. */
  public Shell within(Duration limit) {
    return new Shell(container, host, environment, limit);
  }

  public Result run(User user, String script) {
    return container.run(
        "timeout --kill-after 5 %s %s bash".formatted(limit.toSeconds(), entry(user.toString())),
        script);
  }

  /** Runs a script in which every command must succeed, and returns its output, stripped. */
  public String output(User user, String script) {
    Result result = run(user, "set -e; " + script);
    if (result.exit() != 0) {
      throw new AssertionError(
          "exit code %s for %s on %s:\n%s\n%s%s"
              .formatted(result.exit(), user, host, script, result.out(), result.err()));
    }
    return result.out().strip();
  }

  /** Runs a script again and again until it prints {@code expected}, once stripped. */
  public void await(User user, String script, String expected) {
    Poll.until(
        "'%s' from %s".formatted(expected, script),
        () -> run(user, script),
        result -> result.exit() == 0 && result.out().strip().equals(expected));
  }

  /** Runs a script while the caller goes on. */
  public CompletableFuture<Result> start(User user, String script) {
    return CompletableFuture.supplyAsync(() -> run(user, script), task -> new Thread(task).start());
  }

  Container container() {
    return container;
  }

  /** The words that make the rest of a command line run in this shell's surroundings. */
  String entry(String user) {
    String variables =
        environment.entrySet().stream()
            .map(variable -> quote(variable.getKey() + "=" + variable.getValue()))
            .collect(Collectors.joining(" "));
    return "/opt/lab/enter %s %s %s --".formatted(host, user, variables);
  }
}
