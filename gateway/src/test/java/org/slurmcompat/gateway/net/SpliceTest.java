package org.slurmcompat.gateway.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.Channel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SpliceTest {
  @Test
  void aCommandThatStillSendsIsNotResetWhenItsNodeIs() throws Exception {
    try (Transport transport = new Transport();
        ServerSocket ends = new ServerSocket(0, 2, InetAddress.getLoopbackAddress())) {
      InetSocketAddress address = (InetSocketAddress) ends.getLocalSocketAddress();
      Channel toNode = transport.connect(address).join();
      Socket node = ends.accept();
      // As in the gateway, one thread opens the second connection and joins the two.
      Channel toCommand = onThreadOf(toNode, () -> transport.connect(address)).join();
      try (Socket command = ends.accept()) {
        var finished = onThreadOf(toNode, () -> Splice.join(toNode, toCommand));
        transport.settle();

        node.getOutputStream().write("last line".getBytes(UTF_8));
        reset(node);
        finished.get(10, SECONDS);
        transport.settle();
        for (int count = 0; count < 100; count++) {
          command.getOutputStream().write(new byte[10_000]);
        }

        assertThat(command.getInputStream().readAllBytes()).asString(UTF_8).isEqualTo("last line");
        assertThat(toCommand.isOpen()).isTrue();
      }
      assertThat(toCommand.closeFuture().await(10, SECONDS)).isTrue();
    }
  }

  @Test
  void anEndIsNoticedWhileAnotherThreadJoins() throws Exception {
    try (Transport transport = new Transport();
        ServerSocket ends = new ServerSocket(0, 2, InetAddress.getLoopbackAddress())) {
      InetSocketAddress address = (InetSocketAddress) ends.getLocalSocketAddress();
      for (int round = 0; round < 200; round++) {
        Channel toNode = transport.connect(address).join();
        Splice.pause(toNode);
        Socket node = ends.accept();
        Channel toCommand = transport.connect(address).join();
        try (Socket command = ends.accept()) {
          command.setSoTimeout(10_000);

          node.close();
          var finished = Splice.join(toNode, toCommand);

          assertThat(command.getInputStream().read()).isEqualTo(-1);
          finished.get(10, SECONDS);
        }
      }
    }
  }

  private static void reset(Socket socket) throws IOException {
    socket.setSoLinger(true, 0);
    socket.close();
  }

  private static <T> CompletableFuture<T> onThreadOf(
      Channel channel, Supplier<CompletableFuture<T>> work) {
    return CompletableFuture.completedFuture(channel)
        .thenComposeAsync(same -> work.get(), channel.eventLoop());
  }
}
