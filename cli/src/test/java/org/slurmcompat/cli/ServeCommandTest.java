package org.slurmcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
  @TempDir Path directory;
  private Path conf;
  private Path key;

  @BeforeEach
  void writeSite() throws IOException {
    conf =
        Files.writeString(
            directory.resolve("slurm.conf"), "ClusterName=c\nSlurmctldHost=ctl(127.0.0.1)\n");
    key = Files.write(directory.resolve("munge.key"), new byte[32]);
  }

  private String failureOfServe(Object... more) {
    Outcome outcome =
        Outcome.of(
            "serve",
            Stream.concat(Stream.of("--slurm-conf", conf, "--munge-key", key), Stream.of(more))
                .toArray());
    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1);
    return outcome.err().strip();
  }

  @Test
  void namesAMissingKey() throws IOException {
    Files.delete(key);
    assertThat(failureOfServe()).isEqualTo("compat: the MUNGE key %s does not exist", key);
  }

  @Test
  void namesAnUnreadableConfiguration() {
    conf = directory;
    assertThat(failureOfServe()).contains(directory.toString());
  }

  @Test
  void namesABusyPort() throws IOException {
    try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + busy.getLocalPort();
      assertThat(failureOfServe("--listen", address))
          .isEqualTo("compat: cannot listen on %s: Address already in use", address);
    }
  }

  @Test
  void namesASlurmUserThatIsMissing() throws IOException {
    Files.writeString(conf, "SlurmUser=no-such-user\n", StandardOpenOption.APPEND);
    assertThat(failureOfServe()).endsWith("SlurmUser=no-such-user names no user of this host");
  }

  @Test
  void refusesAConfigurationThatNamesTheGatewayItself() throws IOException {
    Files.writeString(conf, Outcome.of("client-config --release 24.11 --slurm-conf", conf).out());
    assertThat(failureOfServe()).contains("is a client's configuration");
  }
}
