package org.slurmcompat.it.lab;

import static org.slurmcompat.it.lab.User.ROOT;

import java.util.concurrent.CompletableFuture;

/**
 * The login host with systemd as its first process. It has munged and Debian's client, which finds
 * no slurm.conf; the site's is {@code /lab/etc/slurm.conf}.
 */
public record BootedHost(Shell shell) {
  /** Runs a script as root, in which every command must succeed, and returns its output. */
  public String administer(String script) {
    return shell.output(ROOT, "unset SLURM_CONF; " + script);
  }

  /** Runs a script in a new login shell, which has nothing but what the profile gives it. */
  public Result login(User user, String script) {
    return start(user, script).join();
  }

  /** The same while the caller goes on. */
  public CompletableFuture<Result> start(User user, String script) {
    return shell.start(ROOT, "su --login %s --command %s".formatted(user, Shell.quote(script)));
  }
}
