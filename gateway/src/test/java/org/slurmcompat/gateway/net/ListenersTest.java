package org.slurmcompat.gateway.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListenersTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1", "127.3.2.1", "0.0.0.0"})
  void findsAUsersListenerUntilItCloses(String host) throws Exception {
    long me = (int) Files.getAttribute(directory, "unix:uid");
    try (Transport transport = new Transport()) {
      Listeners listeners = new Listeners(transport);
      ServerSocket socket = new ServerSocket(0, 5, InetAddress.getByName(host));
      int port = socket.getLocalPort();

      Listener found = listeners.find(port, me).join().orElseThrow();

      assertThat(listeners.find(port, me + 1).join()).isEmpty();
      assertThat(listeners.connect(found).join().isActive()).isTrue();
      assertThat(listeners.closedAmong(List.of(found)).join()).isEmpty();
      socket.close();
      assertThat(listeners.closedAmong(List.of(found)).join()).containsExactly(found);
    }
  }
}
