package org.slurmcompat.it.lab;

import static org.slurmcompat.it.lab.User.ROOT;

/**
 * A client that an ordinary user has brought along: on a file system that all hosts share, with no
 * gateway set up for it.
 */
public final class UserClient {
  private static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";

  private UserClient() {}

  /**
   * The directory of its commands, which the host with Java and the nodes of a 22.05 cluster can
   * run.
   */
  public static String commands(Cluster cluster, Installation client) {
    if (!client.isDebian()) {
      return client.prefix() + "/bin";
    }
    String directory = "/lab/" + client;
    cluster
        .direct(client)
        .output(ROOT, "[ -d %1$s ] || /opt/lab/relocate %1$s".formatted(directory));
    return directory + "/bin";
  }

  /** The login host, with {@code compat}, and with the client first on the PATH. */
  public static Shell shell(Cluster cluster, Installation client) {
    return cluster.tools().with("PATH", commands(cluster, client) + ":" + SYSTEM_PATH);
  }

  /** The client in its own container, through a personal gateway of the user's that stays up. */
  public static Shell throughPersonalGateway(Cluster cluster, Installation client, User user) {
    String conf =
        cluster
            .tools()
            .with("COMPAT_IDLE_SECONDS", "86400")
            .output(user, "compat run --release %s -- printenv SLURM_CONF".formatted(client));
    return cluster.direct(client).with("SLURM_CONF", conf);
  }
}
