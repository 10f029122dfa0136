package org.slurmcompat.matrix.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.matrix.HostPort;

class SiteConfigTest {
  @TempDir Path directory;

  @Test
  void readsAWholeSite() throws IOException {
    SiteConfig site = SiteConfig.load(ConfFiles.SAMPLE);
    PortRange ports = new PortRange(6810, 6817);
    assertThat(site.controllersToTry())
        .containsExactly(
            new Controller("head1", "10.1.0.1", ports), new Controller("head2", "head2", ports));
    assertThat(site.clusterName()).isEqualTo("tern");
    assertThat(site.mungeSocket()).hasValue(Path.of("/run/munge/munge.socket.2"));
    assertThat(site.hasCommunicationParameter("BLOCK_NULL_HASH")).isTrue();
    assertThat(site.messageTimeout()).isEqualTo(Duration.ofSeconds(30));
    assertThat(site.srunPorts()).hasValue(new PortRange(60001, 63000));
    assertThat(site.accounting().orElseThrow().servers())
        .containsExactly(new HostPort("db1", 6819), new HostPort("db2", 6819));
    assertThat(site.nodes())
        .hasSize(5)
        .contains(
            new Node("cpu03", new HostPort("10.1.1.3", 6818)),
            new Node("gpu1", new HostPort("gpu1-ib", 7001)));
  }

  @Test
  void fillsInSlurmsDefaults() throws IOException {
    SiteConfig site = ConfFiles.site(directory, "");
    assertThat(site.controllers().get(0).endpoint()).isEqualTo(new HostPort("head", 6817));
    assertThat(site.authType()).isEqualTo("auth/munge");
    assertThat(site.hashPlugin()).isEqualTo("hash/k12");
    assertThat(site.usesTls()).isFalse();
    assertThat(site.accounting()).isEmpty();
  }

  @Test
  void readsTheOldNamesOfControllers() throws IOException {
    SlurmConf conf =
        ConfFiles.read(directory, "BackupController=b\nControlMachine=a\nControlAddr=fd00::1");
    assertThat(new SiteConfig(conf).controllers())
        .extracting(controller -> controller.endpoint().toString())
        .containsExactly("[fd00::1]:6817", "b:6817");
  }

  @Test
  void aFloatingAddressStandsForEveryController() throws IOException {
    SiteConfig site = ConfFiles.site(directory, "SlurmctldHost=b\nSlurmctldAddr=vip");
    assertThat(site.controllers()).hasSize(2);
    assertThat(site.controllersToTry()).extracting(Controller::address).containsExactly("vip");
  }

  @Test
  void nodesOnOneHostHaveAPortEach() throws IOException {
    SiteConfig site =
        ConfFiles.site(directory, "NodeName=DEFAULT Port=[7001-7002]\nNodeName=n[1-2] NodeAddr=h");
    assertThat(site.nodes())
        .extracting(node -> node.address().toString())
        .containsExactly("h:7001", "h:7002");
  }

  @Test
  void aBadValueIsNamedWithItsLine() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ConfFiles.site(directory, "SlurmctldPort=9-1"))
        .withMessageContaining("slurm.conf:3: SlurmctldPort=9-1 is not a port");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ConfFiles.site(directory, "NodeName=n[1-3] NodeAddr=a,b").nodes())
        .withMessageContaining("slurm.conf:3: NodeAddr=a,b has 2 values for 3 nodes");
  }
}
