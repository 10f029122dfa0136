package org.slurmcompat.gateway;

import java.io.IOException;
import org.slf4j.helpers.NOPLogger;
import org.slurmcompat.gateway.lifecycle.StateDirectory;
import org.slurmcompat.gateway.lifecycle.UsedCredentials;
import org.slurmcompat.gateway.mock.MockSite;
import org.slurmcompat.gateway.net.Port;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * Serves made-up commands at a {@link MockSite}, with parts of its own, so that the first real
 * commands find their plans and the code that they run compiled.
 */
final class WarmUp {
  private WarmUp() {}

  /** Of the real gateway it takes the threads, the limits, and room in the state directory. */
  static void run(Transport transport, Settings real, SlurmVersion cluster)
      throws IOException, InterruptedException {
    if (real.warmUpRounds() == 0) {
      return;
    }
    try (MockSite mock = new MockSite(transport, cluster, real.state().path());
        UsedCredentials used = new UsedCredentials(new StateDirectory(mock.directory(), true))) {
      used.open();
      Site site = Site.load(mock.files(), used.cache());
      Settings settings = mock.settings(real.listen(), real.limits(), 0);
      try (Parts parts = new Parts(settings, transport, () -> site, NOPLogger.NOP_LOGGER);
          Port port = transport.bind(MockSite.anyPort(), parts::accept)) {
        port.accept();
        mock.play(port.address(), real.warmUpRounds());
      }
    }
    // The heap shrinks only after a collection.
    System.gc();
  }
}
