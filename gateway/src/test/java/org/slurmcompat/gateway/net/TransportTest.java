package org.slurmcompat.gateway.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class TransportTest {
  @Test
  void stoppingWaitsForAConnectionThatIsAcceptedAndNotYetCounted() throws Exception {
    CompletableFuture<Channel> accepted = new CompletableFuture<>();
    AtomicBoolean counted = new AtomicBoolean();
    try (Transport transport = new Transport();
        Socket client = new Socket()) {
      Channel listener =
          transport
              .listen(
                  new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                  channel -> {
                    accepted.complete(channel);
                    counted.set(
                        new CompletableFuture<Boolean>()
                            .completeOnTimeout(true, 300, TimeUnit.MILLISECONDS)
                            .join());
                  })
              .join();
      client.connect(listener.localAddress());
      accepted.join();

      listener.close().await();
      transport.settle();

      assertThat(counted).isTrue();
    }
  }
}
