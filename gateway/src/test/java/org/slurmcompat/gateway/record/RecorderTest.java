package org.slurmcompat.gateway.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.codecs.recording.RecordedFrame;
import org.slurmcompat.codecs.recording.Recording;
import org.slurmcompat.codecs.recording.Recording.Exchange;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.conf.SiteConfig;

@Timeout(120)
class RecorderTest {
  /** Connects as Slurm would, to the port in the slurm.conf that it is given. */
  private static final String CONNECT =
      "exec 3<>/dev/tcp/127.0.0.1/$(sed -n 's/^SlurmctldPort=//p' $SLURM_CONF); ";

  @TempDir Path directory;
  private ServerSocket controller;

  @BeforeEach
  void listen() throws IOException {
    controller = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  }

  @AfterEach
  void close() throws IOException {
    controller.close();
  }

  private Recording record(String script) throws IOException, InterruptedException {
    Path conf =
        Files.writeString(
            directory.resolve("slurm.conf"),
            "ClusterName=test\nSlurmctldHost=ctl(127.0.0.1)\nSlurmctldPort="
                + controller.getLocalPort());
    return new Recorder(SiteConfig.load(conf), SlurmVersion.parse("22.05.8"))
        .record(new ProcessBuilder("bash", "-c", script), List.of("client"));
  }

  /** For each answer: accepts, reads six bytes, writes the answer and hangs up. */
  private CompletableFuture<List<String>> answer(String... answers) {
    return CompletableFuture.supplyAsync(
        () -> Stream.of(answers).map(this::answerOnce).toList(), task -> new Thread(task).start());
  }

  private String answerOnce(String answer) {
    try (Socket client = controller.accept()) {
      byte[] request = client.getInputStream().readNBytes(6);
      client.getOutputStream().write(answer.getBytes(UTF_8));
      return new String(request, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(RecordedFrame frame) {
    return frame == null ? "none" : new String(frame.bytes(), UTF_8);
  }

  private static List<String> frames(List<Exchange> exchanges) {
    return exchanges.stream()
        .flatMap(each -> Stream.of(text(each.request()), text(each.reply())))
        .toList();
  }

  @Test
  void keepsEachConnectionInOrderWithWhatTheCommandPrinted() throws Exception {
    CompletableFuture<List<String>> received = answer("\0\0\0\2ok", "");
    Recording recording =
        record(
            "for word in a b; do "
                + CONNECT
                + "printf '\\0\\0\\0\\2x'$word >&3; tail -c 2 <&3; done;"
                + "echo $SLURM_CONF >&2; cat; exit 7");

    assertThat(received.get()).containsExactly("\0\0\0\2xa", "\0\0\0\2xb");
    assertThat(frames(recording.exchanges()))
        .containsExactly("\0\0\0\2xa", "\0\0\0\2ok", "\0\0\0\2xb", "none");
    assertThat(recording)
        .extracting(Recording::client, Recording::command, Recording::exitCode, Recording::stdout)
        .containsExactly("22.05.8", List.of("client"), 7, "ok");
    assertThat(Path.of(recording.stderr().strip()).getParent()).doesNotExist();
  }

  @Test
  void missesNothingOfACommandThatDoesNotWait() throws Exception {
    CompletableFuture<List<String>> received = answer("");
    assertThat(frames(record(CONNECT + "printf '\\0\\0\\0\\2xa' >&3").exchanges()))
        .containsExactly("\0\0\0\2xa", "none");
    assertThat(received.get()).containsExactly("\0\0\0\2xa");
  }

  @Test
  void namesAControllerThatIsDown() throws IOException {
    controller.close();
    assertThatThrownBy(() -> record(CONNECT + "echo request >&3; cat <&3"))
        .hasMessage("cannot reach 127.0.0.1:%d (Connection refused)", controller.getLocalPort());
  }

  @Test
  void cutsAStreamIntoFramesAndKeepsWhatIsLeftOver() {
    Traffic traffic =
        new Traffic("\0\0\0\1a\0\0".getBytes(UTF_8), "\0\0\0\1b\0\0\0\1c\0\0\0\7d".getBytes(UTF_8));
    assertThat(frames(traffic.exchanges(RecordedFrame::of)))
        .containsExactly("\0\0\0\1a", "\0\0\0\1b", "\0\0", "\0\0\0\1c", "", "\0\0\0\7d");
  }
}
