package org.slurmcompat.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.matrix.Release;

class AccountingTest extends RunningGateway {
  private static final Message COMMIT = new Message("DBD_FINI", new Struct().set("commit", 1));

  private ScriptedDaemon daemon;

  @BeforeEach
  void addAccounting() throws Exception {
    daemon = new ScriptedDaemon(site);
    configure("AccountingStorageHost=127.0.0.1");
  }

  @AfterEach
  void nothingStaysOpenOrReserved() throws Exception {
    await(() -> daemon.open.get() == 0 && status().load().bufferedBytes() == 0);
    daemon.close();
  }

  private void configure(String hosts) throws IOException {
    site.configure(
        controller.port(),
        "SlurmctldHost=ctl(127.0.0.1)",
        "AccountingStorageType=accounting_storage/slurmdbd",
        "AccountingStoragePort=" + daemon.port(),
        hosts);
    gateway.reload();
  }

  private byte[] opening(long uid, Release release, int port, int flags) {
    Struct body =
        new Struct()
            .set("version", release.protocol())
            .set("cluster_name", "test")
            .set("port", port);
    Frame signed = site.signed(uid, release, new Message("REQUEST_PERSIST_INIT", body));
    return AccountingFrame.opening(
            new Frame(signed.header().withFlags(flags), signed.auth(), signed.body()))
        .encode();
  }

  private Socket open(long uid, Release release) throws IOException {
    Socket socket = begin(opening(uid, release, 0, 3));
    assertThat(answer(socket).asMap())
        .containsEntry("rc", 0L)
        .containsEntry("ret_info", (long) release.protocol());
    return socket;
  }

  private static Struct answer(Socket socket) throws IOException {
    return ScriptedDaemon.decode(ScriptedDaemon.read(socket), NEW).body();
  }

  private static Struct ask(Socket socket, Message request) throws IOException {
    ScriptedDaemon.write(socket, NEW, request);
    return answer(socket);
  }

  private String lastWords(byte[] bytes) throws IOException {
    try (Socket socket = begin(bytes)) {
      return lastWords(socket);
    }
  }

  private static String lastWords(Socket socket) throws IOException {
    Struct result = answer(socket);
    assertThat(result.number("rc")).isNotZero();
    assertThat(ScriptedDaemon.read(socket)).isNull();
    return result.text("comment");
  }

  @ParameterizedTest
  @EnumSource(names = {"V19_05", "V20_02", "V21_08", "V24_05", "V25_11", "V26_05"})
  void findsTheDaemonsOwnRelease(Release release) throws Exception {
    daemon.release = release;

    open(ALICE, Release.V22_05).close();

    assertThat(daemon.openings).last().isEqualTo(ALICE + " " + release);
  }

  @Test
  void eachClientHasItsOwnConnectionAsItself() throws Exception {
    open(ALICE, NEW).close();
    daemon.openings.clear();

    try (Socket alice = open(ALICE, NEW);
        Socket bob = open(BOB, NEW)) {
      assertThat(ask(alice, COMMIT).number("rc")).isZero();
      assertThat(ask(bob, COMMIT).number("rc")).isZero();
      assertThat(daemon.openings).containsExactly(ALICE + " 22.05", BOB + " 22.05");
    }
  }

  @Test
  void followsAnUpgradeBeyondTheOldProtocol() throws Exception {
    open(ALICE, Release.V19_05).close();
    daemon.release = Release.V25_05;

    open(ALICE, Release.V19_05).close();

    assertThat(daemon.openings).last().isEqualTo(ALICE + " 25.05");
  }

  @Test
  void triesTheBackupAndNamesBothWhenNeitherAnswers() throws Exception {
    configure("AccountingStorageHost=127.0.0.2\nAccountingStorageBackupHost=127.0.0.1");
    open(ALICE, NEW).close();

    daemon.close();

    assertThat(lastWords(opening(ALICE, NEW, 0, 3)))
        .contains("no slurmdbd answers", "127.0.0.2", "127.0.0.1");
  }

  @Test
  void aBadOpeningReachesNoDaemon() throws Exception {
    byte[] used = opening(ALICE, NEW, 6817, 3);
    assertThat(lastWords(used)).contains("a controller must reach slurmdbd itself");
    assertThat(lastWords(used)).contains("credential");
    assertThat(lastWords(opening(ALICE, NEW, 0, 2))).contains("does not open");
    assertThat(lastWords(new AccountingFrame(1401, new byte[4]).encode()))
        .contains("does not open");
    assertThat(lastWords(AccountingFrame.head(AccountingFrame.OPENING, 1 << 20)))
        .contains("does not open");
    assertThat(lastWords(AccountingFrame.head(AccountingFrame.TLS_OPENING, 0))).contains("TLS");
    site.changeKey("another key, which is also long enough");
    assertThat(lastWords(opening(ALICE, NEW, 0, 3))).contains("credential");

    assertThat(daemon.openings).isEmpty();
  }

  @Test
  void aRefusalLeavesTheConnectionUsable() throws Exception {
    try (Socket socket = open(ALICE, NEW)) {
      socket.getOutputStream().write(new AccountingFrame(1425, new byte[9]).encode());
      assertThat(answer(socket).text("comment")).contains("no command sends DBD_JOB_START");
      assertThat(ask(socket, READ).text("comment"))
          .contains("no command sends REQUEST_PARTITION_INFO");
      assertThat(ask(socket, new Message("DBD_GET_INSTANCES", new Struct())).text("comment"))
          .startsWith("sacctmgr show instance needs Slurm 23.11");

      assertThat(ask(socket, COMMIT).number("rc")).isZero();
      assertThat(daemon.requests).containsExactly("DBD_FINI");
    }
  }

  @Test
  void aRequestIsNotSentAgainWhenTheDaemonHangsUp() throws Exception {
    daemon.script = request -> null;
    try (Socket socket = open(ALICE, NEW)) {
      ScriptedDaemon.write(socket, NEW, COMMIT);

      assertThat(lastWords(socket)).contains("the connection to slurmdbd ended");
      assertThat(daemon.requests).hasSize(1);
    }
  }

  @Test
  void aClientMayRestBetweenMessagesButNotWithinOne() throws Exception {
    Limits usual = Limits.DEFAULT;
    restart(
        settings(
            directory,
            null,
            new Limits(
                usual.connections(),
                usual.requestBytes(),
                usual.bufferedBytes(),
                0,
                Duration.ofSeconds(3))));
    try (Socket resting = open(ALICE, NEW);
        Socket stalling = open(BOB, NEW)) {
      stalling.getOutputStream().write(AccountingFrame.head(1401, 4));

      assertThat(lastWords(stalling)).contains("stalled");
      assertThat(ask(resting, COMMIT).number("rc")).isZero();
    }
  }

  @Test
  void theSenderOfAnOversizedRequestReadsWhichLimitItMet() throws Exception {
    restart(
        settings(
            directory,
            null,
            new Limits(100, Limits.MIB, 256 * Limits.MIB, 0, Duration.ofSeconds(10))));
    try (Socket socket = open(ALICE, NEW)) {
      socket.getOutputStream().write(new AccountingFrame(1401, new byte[30_000_000]).encode());

      assertThat(lastWords(socket)).contains("--max-request");
    }
  }

  @Test
  void aLongListingArrivesWhole() throws Exception {
    List<Struct> jobs =
        IntStream.range(0, 5000).mapToObj(id -> new Struct().set("job_id", id)).toList();
    daemon.script = request -> new Message("DBD_GOT_JOBS", new Struct().set("items", jobs));
    try (Socket socket = open(ALICE, NEW)) {
      List<Struct> listed =
          ask(socket, new Message("DBD_GET_JOBS_COND", new Struct())).structs("items");

      assertThat(listed).hasSize(5000);
      assertThat(listed.get(4999).number("job_id")).isEqualTo(4999);
      assertThat(daemon.requests).as("no query for the hierarchy").hasSize(1);
    }
  }

  @Test
  void eachClustersRecordNamesTheGatewayExceptInAListingOfAll() throws Exception {
    List<Struct> clusters =
        Stream.of("test", "other")
            .map(
                name ->
                    new Struct()
                        .set("name", name)
                        .set("control_host", "ctl")
                        .set("control_port", 6817))
            .toList();
    daemon.script = request -> new Message("DBD_GOT_CLUSTERS", new Struct().set("items", clusters));
    try (Socket socket = open(ALICE, NEW)) {
      List<Struct> listed =
          ask(socket, new Message("DBD_GET_CLUSTERS", new Struct().set("cluster_list", null)))
              .structs("items");

      assertThat(listed.get(0).asMap())
          .containsEntry("control_host", "127.0.0.1")
          .containsEntry("control_port", (long) gateway.address().getPort())
          .containsEntry("rpc_version", (long) NEW.protocol());
      assertThat(listed.get(1).text("control_host")).startsWith("127.255.");
      assertThat(listed.get(1).number("control_port")).isEqualTo(gateway.address().getPort() + 2);

      Message all = new Message("DBD_GET_CLUSTERS", new Struct().set("cluster_list", List.of()));
      assertThat(ask(socket, all).structs("items"))
          .allMatch(cluster -> "ctl".equals(cluster.text("control_host")));
    }
  }

  @Test
  void anAccountingRequestIsNotTranslatedForTheController() throws Exception {
    assertThat(ask(ALICE, COMMIT).text("text")).contains("DBD_FINI is for slurmdbd");
    assertThat(controller.received).isEmpty();
  }
}
