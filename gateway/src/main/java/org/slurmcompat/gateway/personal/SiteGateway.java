package org.slurmcompat.gateway.personal;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import org.slurmcompat.codecs.auth.ThisProcess;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.Query;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * Looks for the site's gateway on this host. Where there is none, any user can listen on its port,
 * and would get the scripts and the environment of whoever took that for a gateway.
 */
final class SiteGateway {
  static final HostPort ADDRESS = HostPort.parse(HostPort.DEFAULT_GATEWAY);

  private SiteGateway() {}

  /** Whether anything at all has its port. */
  static boolean listens() {
    try {
      SocketChannel.open(new InetSocketAddress(ADDRESS.host(), ADDRESS.port())).close();
      return true;
    } catch (IOException refused) {
      return false;
    }
  }

  /**
   * Whether it signs a reply as this user, which takes the cluster's key. Replies are signed up to
   * 22.05, and the question is not one that this user's personal gateway could read.
   */
  static boolean holdsTheKey(Transport transport, Site site) {
    Target gateway =
        new Target(
            new InetSocketAddress(ADDRESS.host(), ADDRESS.port()),
            new SlurmVersion(Release.V22_05, 0));
    return Query.own(transport, site, gateway)
        .ask(new Message("REQUEST_PING", new Struct()))
        .thenCompose(answer -> answer.map(body -> answer.isSignedBy(ThisProcess.UID)))
        .exceptionally(none -> false)
        .join();
  }
}
