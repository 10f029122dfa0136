package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.SiteConfig;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;

/**
 * Finds out whether a client can load auth/munge. Most releases load it only when they send, and
 * only the client knows where its plugins are. So it is made to send, to a port of our own.
 */
public final class MungePlugin {
  /** These send a request that changes nothing when they get no argument. */
  private static final List<String> SENDERS = List.of("sinfo", "squeue", "sdiag");

  private static final String UNUSABLE = "cannot create auth context for auth/munge";
  private static final String ABSENT = "cannot find auth plugin for auth/munge";

  private MungePlugin() {}

  /**
   * The finding for a client that needs the plugin at this site, and cannot load it.
   *
   * @param site empty if it is unknown, and so taken to use MUNGE
   */
  public static Optional<Finding> lacking(
      Client client, Optional<SiteConfig> site, Programs programs) throws IOException {
    Optional<Path> sender = client.companion(SENDERS);
    if (sender.isEmpty()
        || programs.environment().containsKey("SLURM_JWT")
        || site.filter(config -> !needsIt(client, config)).isPresent()) {
      return Optional.empty();
    }
    String socket =
        site.flatMap(SiteConfig::mungeSocket).map(path -> "AuthInfo=socket=" + path).orElse("");
    Programs.Output output = send(sender.get(), socket, programs);
    if (!output.text().contains(UNUSABLE)) {
      return Optional.empty();
    }
    // A client of the site's very version can load the site's plugins in place of its own.
    Optional<String> directory = site.flatMap(config -> config.conf().value("PluginDir"));
    if (directory.isPresent()
        && !send(sender.get(), socket + "\nPluginDir=" + directory.get(), programs)
            .text()
            .contains(UNUSABLE)) {
      return Optional.empty();
    }
    return Optional.of(finding(client, output));
  }

  /** Whether it knows only MUNGE, as does a Slurm that was built without libjwt. */
  public static boolean isAllThatItHas(Client client, Programs programs) throws IOException {
    Optional<Path> sender = client.companion(SENDERS);
    return sender.isPresent()
        && send(sender.get(), "AuthType=auth/slurm\nCredType=cred/slurm", programs)
            .text()
            .contains("context for auth/slurm");
  }

  /** auth/slurm came with 23.11; older clients use MUNGE, if only with a personal gateway. */
  private static boolean needsIt(Client client, SiteConfig site) {
    return site.authType().equals("auth/munge")
        || (site.usesAuthSlurm()
            && client.version().filter(own -> own.release().isBefore(Release.V23_11)).isPresent());
  }

  private static Finding finding(Client client, Programs.Output output) {
    String directory = String.valueOf(client.wrapping().client().getParent());
    return output.text().contains(ABSENT)
        ? Rules.get("live.munge-plugin")
            .error(directory, "this Slurm has no auth/munge plugin, which the cluster requires")
        : Rules.get("live.munge-plugin")
            .error(directory, "this Slurm cannot load its auth/munge plugin: " + output.firstLine())
            .withRemedy(
                "Install what that message misses, often libmunge, or reinstall this Slurm.");
  }

  private static Programs.Output send(Path sender, String settings, Programs programs)
      throws IOException {
    try (ServerSocket peer =
        new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      Thread thread = new Thread(() -> hangUpOnAll(peer), "probe");
      thread.setDaemon(true);
      thread.start();
      String conf =
          "ClusterName=none\nSlurmctldHost=localhost(127.0.0.1)\nSlurmctldPort=%d\nMessageTimeout=1\n%s\n";
      return programs.runUnder(conf.formatted(peer.getLocalPort(), settings), sender);
    }
  }

  private static void hangUpOnAll(ServerSocket peer) {
    try {
      while (true) {
        peer.accept().close();
      }
    } catch (IOException closed) {
      // The client has ended.
    }
  }
}
