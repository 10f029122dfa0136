package org.slurmcompat.matrix.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;

class NodeAliasesTest {
  private static final HostPort LOCAL = new HostPort("127.0.0.1", 6827);
  private static final String NODES =
      "NodeName=n[001-600],gpu NodeAddr=real[1-601]\nNodeName=r[1-90]c[1-40]n[1-4] State=CLOUD";

  @TempDir Path directory;

  @Test
  void aClientFindsEveryNodeWhereTheGatewayWaitsForIt() throws IOException {
    SiteConfig site = ConfFiles.site(directory, NODES);
    NodeAliases gateway = new NodeAliases();
    List<Node> expected =
        Stream.concat(site.nodes().stream().map(Node::name), Stream.of("late7"))
            .map(name -> new Node(name, new HostPort(gateway.addressOf(name), 6829)))
            .toList();

    assertThat(
            nodesOf(
                ClientConfig.of(
                    site,
                    new ClientSetup(
                        Release.V26_05,
                        LOCAL,
                        ClientPlugins.of(site.conf(), Release.V26_05, null),
                        List.of("late7"),
                        OptionalLong.empty(),
                        Optional.empty()))))
        .isEqualTo(expected);
    assertThat(expected.stream().map(node -> node.address().host()))
        .doesNotHaveDuplicates()
        .allMatch(address -> address.matches("127\\.[1-9]\\d*\\..*"));
  }

  @Test
  void anAddressOutlastsChangesToOtherNodes() {
    NodeAliases grown = new NodeAliases();
    HostList.expand("big[1-500],n[1-6]").forEach(grown::addressOf);

    assertThat(grown.addressOf("n7")).isEqualTo(new NodeAliases().addressOf("n7"));
  }

  @Test
  void namesThatDifferOnlyInPaddingGetTwoAddresses() {
    NodeAliases aliases = new NodeAliases();

    assertThat(aliases.addressOf("n1")).isNotEqualTo(aliases.addressOf("n01"));
  }

  @Test
  void clientsOnAnotherHostKeepTheRealAddresses() throws IOException {
    SiteConfig site = ConfFiles.site(directory, "NodeName=n[1-2] NodeAddr=real[1-2]");

    assertThat(nodesOf(ClientConfig.of(site, Release.V26_05, new HostPort("10.0.0.5", 6827))))
        .isEqualTo(site.nodes());
  }

  private List<Node> nodesOf(ClientConfig config) throws IOException {
    return SiteConfig.load(config.writeInto(Files.createTempDirectory(directory, "client")))
        .nodes();
  }
}
