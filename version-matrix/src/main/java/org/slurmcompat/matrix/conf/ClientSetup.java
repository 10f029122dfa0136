package org.slurmcompat.matrix.conf;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;

/**
 * What a client's configuration depends on, apart from the site's.
 *
 * @param dynamicNodes those that the site's file does not name, such as other clusters'
 * @param owner the user whose personal gateway it is
 * @param ownMunged the socket at which that gateway stands in for munged, if the client needs that
 */
public record ClientSetup(
    Release release,
    HostPort gateway,
    ClientPlugins plugins,
    List<String> dynamicNodes,
    OptionalLong owner,
    Optional<Path> ownMunged) {

  /** For the site's gateway. */
  public ClientSetup(
      Release release, HostPort gateway, ClientPlugins plugins, List<String> dynamicNodes) {
    this(release, gateway, plugins, dynamicNodes, OptionalLong.empty(), Optional.empty());
  }
}
