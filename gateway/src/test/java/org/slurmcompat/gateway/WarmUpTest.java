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
  /** That many rounds reach every client's release. */
  private Settings warming(Path state) {
    return settings(state, null, Limits.DEFAULT, Release.values().length);
  }

  /** A refusal would be an exception. */
  @ParameterizedTest
  @EnumSource
  void everyCommandIsServedAndNoFileStays(Release cluster) throws Exception {
    Path state = Files.createDirectory(directory.resolve("state"));
    try (Transport transport = new Transport()) {
      WarmUp.run(transport, warming(state), new SlurmVersion(cluster, 0));
    }
    assertThat(state).isEmptyDirectory();
  }

  @Test
  void neitherTheControllerNorTheStatusHearsOfIt() throws Exception {
    restart(warming(directory));
    assertThat(controller.received).isEmpty();
    assertThat(status().clients()).isEmpty();
    assertThat(gateway.servedRequests()).isZero();
  }
}
