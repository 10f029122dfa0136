package org.slurmcompat.gateway.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;

class NodeProtocolTest {
  @ParameterizedTest
  @CsvSource({
    "V23_02, V22_05, false, V23_02",
    "V23_02, V22_05, true, V22_05",
    "V21_08, V22_05, true, V21_08",
    ", V23_02, true, V23_02",
    "V23_02, V20_11, true, V23_02"
  })
  void aMessageThatIsPassedOnSuitsTheOldestNodeThatTheControllerAccepts(
      Release ofNode, Release ofEarlierStep, boolean isPassedOn, Release spoken) {
    NodeDirectory nodes = new NodeDirectory(null, null);
    nodes.noteProtocol(ofEarlierStep);
    NodeDirectory.Slurmd node =
        new NodeDirectory.Slurmd("n1", new HostPort("n1", 6818), Optional.ofNullable(ofNode));

    assertThat(nodes.protocolFor(node, isPassedOn, Release.V23_02)).isEqualTo(spoken);
  }
}
