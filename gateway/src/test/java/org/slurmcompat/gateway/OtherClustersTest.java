package org.slurmcompat.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.observe.Status;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** Which controllers the gateway dials for other clusters, and what it says of them. */
class OtherClustersTest extends RunningGateway {
  private ScriptedDaemon slurmdbd;
  private ScriptedController far;

  @BeforeEach
  void addASecondCluster() throws Exception {
    far = new ScriptedController(site, "127.0.0.1", 0);
    far.version = SlurmVersion.parse("20.11.4");
    slurmdbd = new ScriptedDaemon(site);
    slurmdbd.script =
        request ->
            new Message("DBD_GOT_CLUSTERS", new Struct().set("items", List.of(record("far", far))));
    site.configure(
        controller.port(),
        "SlurmctldHost=ctl(127.0.0.1)",
        "AccountingStorageType=accounting_storage/slurmdbd",
        "AccountingStorageHost=127.0.0.1",
        "AccountingStoragePort=" + slurmdbd.port());
    gateway.reload();
  }

  @AfterEach
  void stopIt() throws IOException {
    far.close();
    slurmdbd.close();
  }

  private static Struct record(String name, ScriptedController at) {
    return new Struct()
        .set("name", name)
        .set("control_host", "127.0.0.1")
        .set("control_port", at.port());
  }

  private void sendOnTo(Struct cluster) {
    Message detour =
        new Message(
            "RESPONSE_SLURM_REROUTE_MSG",
            new Struct().set("has_cluster", 1).set("cluster", cluster));
    controller.script = request -> controller.reply(request, detour);
  }

  @Test
  void aRequestThatIsSentOnArrivesInTheMembersReleaseAsItsCaller() throws Exception {
    sendOnTo(record("far", far));

    assertThat(ask(ALICE, CHANGE).number("return_code")).isZero();
    assertThat(far.received).hasSize(1);
    assertThat(far.received.get(0).header().release()).isEqualTo(Release.V20_11);
    assertThat(site.credentialOf(far.received.get(0)).uid()).isEqualTo(ALICE);
  }

  @Test
  void onlyAnAddressFromSlurmdbdIsDialled() throws Exception {
    try (ScriptedController unnamed = new ScriptedController(site, "127.0.0.1", 0)) {
      sendOnTo(record("unnamed", unnamed));
      assertThat(ask(ALICE, CHANGE).text("text")).contains("slurmdbd names no cluster unnamed");

      sendOnTo(record("far", unnamed));
      assertThat(ask(ALICE, CHANGE).number("return_code")).isZero();
      assertThat(far.received).hasSize(1);
      assertThat(unnamed.received).isEmpty();
    }
  }

  @Test
  void anAddressThatStandsForNoClusterIsRefused() throws Exception {
    Socket socket =
        new Socket(InetAddress.getByName("127.255.0.1"), gateway.address().getPort() + 2);
    socket.getOutputStream().write(site.signed(ALICE, NEW, CHANGE).encode());

    assertThat(TestSite.decode(finish(socket)).body().text("text"))
        .contains("slurmdbd names no cluster for which 127.255.0.1 stands");
    assertThat(far.received).isEmpty();
  }

  @Test
  void aClusterThatIsDownIsNoFaultOfTheOwn() throws Exception {
    sendOnTo(record("far", far));
    far.close();
    assertThat(TestSite.decode(send(site.signed(ALICE, NEW, CHANGE))).body().text("text"))
        .contains("another member has the job");

    Status status = status();
    assertThat(status.problem()).isNull();
    assertThat(status.faults()).isEmpty();
    assertThat(status.clusters())
        .filteredOn(cluster -> cluster.problem() != null)
        .extracting(Status.Cluster::name)
        .containsExactly("far");
  }
}
