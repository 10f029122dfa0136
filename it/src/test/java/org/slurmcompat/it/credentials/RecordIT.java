package org.slurmcompat.it.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.recording.Recording;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Spec;

/** compat record and compat decode, as a user who reports a bug runs them. */
class RecordIT {
  private final Cluster cluster = Lab.shared(Installation.named("22.05"), Spec.DEFAULT);

  private Recording take(String name) throws IOException {
    Path copy = Files.createTempFile("recording", ".json");
    try {
      return Recording.read(
          Files.writeString(
              copy, cluster.tools().output(ALICE, "cat %1$s; rm %1$s".formatted(name))));
    } finally {
      Files.delete(copy);
    }
  }

  @Test
  void recordsARealClientWithoutItsCredentialsAndDecodesIt() throws IOException {
    String printed =
        cluster
            .tools()
            .output(
                ALICE,
                "compat record --output r.json -- sinfo -h -p short -o %N; compat decode r.json");
    assertThat(printed)
        .startsWith("n1\n")
        .containsSubsequence(
            "client: 22.05.8", "RESPONSE_PARTITION_INFO", "name = \"short\"", "max_time = 30");

    assertThat(take("r.json").exchanges())
        .flatExtracting(exchange -> List.of(exchange.request(), exchange.reply()))
        .hasSize(4)
        .allSatisfy(
            frame ->
                assertThat(((AuthBlock.Munge) frame.frame().auth()).credential())
                    .matches("MUNGE:A+:"));
  }

  @Test
  void aCommandThatIsStoppedStillLeavesItsRecording() throws IOException {
    cluster
        .tools()
        .output(
            ALICE,
            """
        compat record --output stopped.json -- sh -c 'sinfo && touch listed && sleep 600' &
        until [ -e listed ]; do kill -0 $!; sleep 0.1; done
        rm listed; kill $!; wait $! || true
        """);
    Recording recording = take("stopped.json");
    assertThat(recording.exitCode()).isNotZero();
    assertThat(recording.exchanges()).hasSize(2);
  }

  @Test
  void runsNothingWhoseRecordingCannotBeWritten() {
    Result result = cluster.tools().run(ALICE, "compat record --output /etc/r.json -- sinfo");
    assertThat(result)
        .isEqualTo(
            new Result(2, "", "compat: cannot write /etc/r.json: /etc is no writable directory\n"));
  }
}
