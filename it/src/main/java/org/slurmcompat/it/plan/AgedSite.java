package org.slurmcompat.it.plan;

import static org.slurmcompat.it.lab.User.ROOT;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.UserClient;

/**
 * The site of fixtures/conf/aged-20.11, on the login host of a lab cluster. Each of its parts has a
 * Slurm of its own, as if it had a host of its own.
 */
public final class AgedSite implements AutoCloseable {
  static final String HOME = "/lab/one-host";
  static final String GATEWAY = "127.0.0.1:17817";
  static final String CLIENTS = "clients";
  private static final List<String> DAEMONS = List.of("slurmd", "slurmctld", "slurmdbd");
  private static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin";
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Cluster cluster;
  private final Installation first;
  private final Map<String, Installation> installed = new HashMap<>();

  /** The cluster, of 20.11 and without accounting, lends its login host and munged. */
  public AgedSite(Cluster cluster) {
    this.cluster = cluster;
    this.first = cluster.installation();
  }

  public void start() {
    with(first).output(ROOT, "/opt/lab/one-host/set-up");
  }

  void install(String part, Installation slurm) {
    installed.put(part, slurm);
  }

  /** The host of a part, with what is installed there. */
  public Shell on(String part) {
    return with(installed.getOrDefault(part, first));
  }

  /** A host with any Slurm, and the site's files. */
  public Shell with(Installation slurm) {
    return here(
        cluster.direct(slurm), "/opt/client/%1$s/bin:/opt/client/%1$s/sbin".formatted(slurm));
  }

  /** A login node with compat and the commands of 20.11. */
  Shell tools() {
    return here(cluster.tools(), UserClient.commands(cluster, first));
  }

  private static Shell here(Shell shell, String slurmPath) {
    return shell
        .within(PATIENCE)
        .with("PATH", "/opt/lab/one-host:%s:%s".formatted(slurmPath, SYSTEM_PATH))
        .with("SLURM_CONF", HOME + "/etc/slurm.conf");
  }

  @Override
  public void close() {
    on(CLIENTS).run(ROOT, "touch %s/work/finish".formatted(HOME));
    tools().run(ROOT, "systemctl stop slurm-compat");
    DAEMONS.forEach(daemon -> on(daemon).run(ROOT, "systemctl stop " + daemon));
    with(first).run(ROOT, "systemctl stop mariadb; umount /var/lib/one-host");
  }
}
