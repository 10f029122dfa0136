package org.slurmcompat.gateway.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.matrix.Release;

class FrameReaderTest implements FrameReader.Gate {
  private final EmbeddedChannel channel = new EmbeddedChannel();
  private final ByteArrayOutputStream seen = new ByteArrayOutputStream();
  private final CompletableFuture<Boolean> admitted = new CompletableFuture<>();
  private final CompletableFuture<Frame> read =
      FrameReader.read(channel, Duration.ofMinutes(1), this);
  private final Random random = new Random(7);

  @Override
  public CompletableFuture<?> admit(FrameHead head) {
    return admitted;
  }

  @Override
  public void arrived(ByteBuffer part) {
    byte[] bytes = new byte[part.remaining()];
    part.get(bytes);
    seen.writeBytes(bytes);
  }

  private Frame frame(int bodyLength) {
    byte[] body = new byte[bodyLength];
    random.nextBytes(body);
    return new Frame(
        Header.of(Release.V24_11, 1008, bodyLength), new AuthBlock.Munge("MUNGE:x:"), body);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 65_536, 65_537, 1_000_000})
  void readsAFrameHoweverItIsCut(int bodyLength) {
    admitted.complete(true);
    Frame frame = frame(bodyLength);
    byte[] bytes = frame.encode();
    for (int at = 0; at < bytes.length; ) {
      int count = Math.min(bytes.length - at, 1 + random.nextInt(at < 100 ? 3 : 90_000));
      channel.writeInbound(Unpooled.wrappedBuffer(bytes, at, count));
      at += count;
    }

    assertThat(read.join().encode()).isEqualTo(bytes);
    assertThat(seen.toByteArray()).isEqualTo(frame.body());
  }

  @Test
  void stopsReadingUntilTheBodyIsAdmitted() {
    channel.writeInbound(Unpooled.wrappedBuffer(frame(100).encode()));
    assertThat(channel.config().isAutoRead()).isFalse();
    assertThat(read).isNotDone();

    admitted.complete(true);
    channel.runPendingTasks();

    assertThat(channel.config().isAutoRead()).isTrue();
    assertThat(read).isCompleted();
  }

  @Test
  void failsWhenThePeerLeavesInMidFrame() {
    admitted.complete(true);
    channel.writeInbound(Unpooled.wrappedBuffer(frame(100).encode(), 0, 60));
    Channels.close(channel);

    assertThatThrownBy(read::join).hasMessageContaining("closed before a whole message");
  }

  @Test
  void failsWhenThePeerStallsAndLeavesTheConnectionOpen() {
    channel.advanceTimeBy(2, TimeUnit.MINUTES);
    channel.runPendingTasks();

    assertThatThrownBy(read::join).hasMessageContaining("nothing came for 60 s");
    assertThat(channel.isOpen()).isTrue();
  }
}
