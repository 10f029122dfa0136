package org.slurmcompat.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

class WarmUpTest extends RunningGateway {
  /** A refusal would be an exception. That many rounds reach every client's release. */
  @ParameterizedTest
  @EnumSource
  void everyCommandIsServedAndNoFileStays(Release cluster) throws Exception {
    Path state = Files.createDirectory(directory.resolve("state"));
    try (Transport transport = new Transport()) {
      WarmUp.run(
          transport,
          settings(state, null, Limits.DEFAULT),
          new SlurmVersion(cluster, 0),
          Release.values().length);
    }
    assertThat(state).isEmptyDirectory();
  }

  @Test
  void neitherTheControllerNorTheStatusHearsOfIt() throws Exception {
    status();
    gateway.warmUp(3);
    assertThat(controller.received).isEmpty();
    assertThat(status().clients()).isEmpty();
    assertThat(gateway.servedRequests()).isZero();
  }
}
