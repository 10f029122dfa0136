package org.slurmcompat.gateway.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConnectionsTest {
  private final Connections connections = new Connections(8, Duration.ofSeconds(10));

  private EmbeddedChannel accepted() {
    EmbeddedChannel channel = new EmbeddedChannel();
    channel.freezeTime();
    connections.accept(channel);
    return channel;
  }

  @Test
  void theOldestUnidentifiedConnectionMakesRoom() {
    EmbeddedChannel known = accepted();
    connections.identify(known, 1);
    List<EmbeddedChannel> silent = Stream.generate(this::accepted).limit(5).toList();

    assertThat(silent).map(Channel::isOpen).containsExactly(false, true, true, true, true);
    assertThat(known.isOpen()).isTrue();
  }

  @Test
  void aUserGetsAQuarter() {
    EmbeddedChannel first = accepted();
    connections.identify(first, 1);
    connections.identify(accepted(), 1);

    assertThatThrownBy(() -> connections.identify(accepted(), 1))
        .hasMessageContaining("2 connections of one user");
    connections.identify(accepted(), 2);
    Channels.close(first);
    connections.identify(accepted(), 1);
  }

  @Test
  void onlyAConnectionThatStaysUnidentifiedIsClosedAtTheDeadline() {
    List<EmbeddedChannel> both = List.of(accepted(), accepted());
    connections.identify(both.get(0), 1);

    for (EmbeddedChannel channel : both) {
      channel.advanceTimeBy(11, TimeUnit.SECONDS);
      channel.runPendingTasks();
    }

    assertThat(both).map(Channel::isOpen).containsExactly(true, false);
    assertThat(connections.open()).isOne();
  }
}
