package org.slurmcompat.gateway.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.rules.Finding;

/** Hosts and peers that misbehave. CheckIT diagnoses real clusters. */
class DiagnosisTest {
  private static final Duration PATIENT = Duration.ofSeconds(60);
  private static final Duration SHORT = Duration.ofMillis(300);
  private static final String NO_PLUGIN =
      "echo 'cannot find auth plugin for auth/munge'; echo 'cannot create auth context for auth/munge'";

  @TempDir Path bin;
  private ServerSocket peer;
  private FakeMunged munged;

  @BeforeEach
  void setUp() throws IOException {
    peer = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    munged = new FakeMunged(bin.resolve("munged.socket"));
    program("squeue", "echo slurm 24.11.5");
  }

  @AfterEach
  void tearDown() throws IOException {
    peer.close();
    munged.close();
  }

  @Test
  void aSilentPeerEndsTheProbe() {
    ProbeSigner munge = new ProbeSigner(Optional.of(munged.socket()), 0);
    Sighting sighting =
        Sighting.of(List.of(new HostPort("127.0.0.1", peer.getLocalPort())), munge, SHORT);
    assertThat(sighting.findings())
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.rule().id()).isEqualTo("live.controller-down");
              assertThat(finding.message()).startsWith("no answer");
            });
  }

  @Test
  void aCommandThatHangsIsEnded() throws IOException {
    program("squeue", "exec /bin/sleep 600");
    Client client = Client.ask(bin.resolve("squeue"), programs(SHORT));
    assertThat(client.version()).isEmpty();
    assertThat(client.answer()).startsWith("no answer");
  }

  @Test
  void commandsThatTellNoVersionHaveThatOfTheirInstallation() throws IOException {
    program("scrontab", "echo usage; exit 1");
    program("sreport", "echo 'no supported accounting_storage plugin'; exit 1");

    for (Path program : List.of(bin.resolve("scrontab"), Path.of("sreport"))) {
      assertThat(Client.ask(program, programs(PATIENT)).version())
          .map(String::valueOf)
          .hasValue("24.11.5");
    }
  }

  @Test
  void anotherServiceOnThePortIsNoController() throws IOException {
    serve("SSH-2.0-Server\r\n");
    assertThat(diagnose("").verdict().findings())
        .map(Finding::message)
        .containsExactly("what answers there is not Slurm");
  }

  @Test
  void aPeerThatHangsUpOnEveryReleaseIsNotSkew() throws IOException {
    serve("");
    Diagnosis diagnosis = diagnose("");
    assertThat(rules(diagnosis)).containsExactly("live.key");
    assertThat(diagnosis.controller()).isEmpty();
  }

  @Test
  void findsWhatIsWrongWithTheHostItself() throws IOException {
    munged.close();
    program("sbatch", "echo slurm-wlm 22.05.8");
    program("srun", "echo 'libslurmfull.so: cannot open shared object file' >&2; exit 127");
    assertThat(rules(diagnose("HashPlugin=hash/k12")))
        .containsExactlyInAnyOrder(
            "live.munge-down", "live.client-broken", "live.mixed-clients", "conf.key-new");
  }

  @Test
  void theMungeCommandOnPathPlaysNoPart() throws IOException {
    program("munge", "echo 'munge: Error: Failed to access the socket' >&2; exit 1");
    serve("");
    assertThat(rules(diagnose(""))).containsExactly("live.key");
    // munged's default lifetime at first, and then its longest, which shows a wrong clock.
    assertThat(munged.lifetimes()).containsExactly(0, -1);
  }

  @Test
  void aClientWithoutTheMungePluginGetsThatAloneAsItsDiagnosis() throws IOException {
    program("squeue", failingToSend(NO_PLUGIN));
    program("srun", "echo \"srun: fatal: Can't find plugin for select/cons_tres\"; exit 1");
    serve("");

    assertThat(diagnose("HashPlugin=hash/k12").verdict().findings())
        .filteredOn(finding -> !finding.rule().id().equals("live.key"))
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.rule().id()).isEqualTo("live.munge-plugin");
              assertThat(finding.subject()).isEqualTo(bin.toString());
              assertThat(finding.message()).contains("has no auth/munge plugin");
              assertThat(finding.remedy()).contains("built with MUNGE");
            });
  }

  @Test
  void aMungePluginThatDoesNotLoadIsNotAnAbsentOne() throws IOException {
    program(
        "squeue",
        failingToSend(
            "echo 'libmunge.so.2: cannot open shared object file'; echo 'cannot create auth context for auth/munge'"));
    serve("");
    assertThat(diagnose("").verdict().findings().get(0).message())
        .isEqualTo(
            "this Slurm cannot load its auth/munge plugin: libmunge.so.2: cannot open shared object file");
  }

  @Test
  void aClientThatCanLoadTheSitesPluginsNeedsNoneOfItsOwn() throws IOException {
    program(
        "squeue", failingToSend("/bin/grep -q ^PluginDir=/site $SLURM_CONF && exit; " + NO_PLUGIN));
    serve("");
    assertThat(rules(diagnose("PluginDir=/site"))).containsExactly("live.key");
    assertThat(rules(diagnose("PluginDir=/other"))).contains("live.munge-plugin");
  }

  @Test
  void wrappersAreNotAskedForVersionsNorJudgedByTheSitesFile() throws IOException {
    Path wrappers = Files.createDirectory(bin.resolve("wrappers"));
    Path ofJob = Files.createDirectory(bin.resolve("job"));
    Files.writeString(wrappers.resolve(".compat-wrappers"), bin + "\n\n");
    Files.createFile(ofJob.resolve(".compat-commands"));
    for (String file : List.of("wrappers/squeue", "job/squeue", "job/swait")) {
      program(file, "exit 1");
    }
    program("squeue", "echo slurm 22.05.8");
    serve("");
    Path conf = conf("HashPlugin=hash/k12");

    for (String path : List.of(wrappers + "", ofJob + ":" + bin, ofJob + ":" + wrappers)) {
      Diagnosis diagnosis =
          Diagnosis.of(
              new Programs(Map.of("PATH", path, "SLURM_CONF", conf.toString()), PATIENT), null);
      assertThat(diagnosis.clients().keySet()).map(String::valueOf).containsExactly("22.05.8");
      assertThat(rules(diagnosis)).as(path).containsExactly("live.key");
    }
  }

  @Test
  void withoutMungeTheVersionComesFromScontrol() throws IOException {
    program(
        "scontrol",
        "case $1 in show) echo 'SLURM_VERSION  = 25.05.1';; *) echo slurm 24.11.5;; esac");
    Diagnosis diagnosis = diagnose("AuthType=auth/slurm");
    assertThat(diagnosis.controller()).map(String::valueOf).hasValue("25.05.1");
    assertThat(rules(diagnosis)).isEmpty();

    program(
        "scontrol", "case $1 in show) echo 'Zero Bytes'; exit 1;; *) echo slurm 24.11.5;; esac");
    assertThatIOException()
        .isThrownBy(() -> diagnose("AuthType=auth/slurm"))
        .withMessageContaining("Zero Bytes");
  }

  @Test
  void aFailingCommandGetsTheRemedyForWhatItPrints() throws IOException {
    program(
        "scontrol",
        "case $1 in show) echo 'SLURM_VERSION = 24.11.1';; *) echo slurm 24.11.5;; esac");
    Map<String, String> remedies =
        Map.of(
            "Incompatible Slurm plugin /site/hash_k12.so", "without that line",
            "Munge encode failed", "AuthInfo=socket=",
            "Segmentation fault", "Follow its message");

    for (Map.Entry<String, String> each : remedies.entrySet()) {
      program(
          "sinfo",
          "[ $1 = --version ] && echo slurm 24.11.5 && exit; echo " + each.getKey() + "; exit 1");
      assertThat(diagnose("AuthType=auth/slurm\nPluginDir=/site").verdict().findings())
          .map(Finding::remedy)
          .singleElement()
          .asString()
          .contains(each.getValue())
          .doesNotContain("compat run");
    }
  }

  @Test
  void aReadableSlurmKeyAllowsAProbe() throws IOException {
    Files.writeString(bin.resolve("slurm.key"), "k".repeat(64));
    serve("");
    assertThat(rules(diagnose("AuthType=auth/slurm"))).containsExactly("live.key");
  }

  @Test
  void aHostWithoutCommandsGetsNoVerdict() throws IOException {
    Files.delete(bin.resolve("squeue"));
    assertThatIOException()
        .isThrownBy(() -> diagnose(""))
        .withMessageContaining("no Slurm command");
  }

  private static String failingToSend(String script) {
    return "[ \"$1\" = --version ] && echo slurm 22.05.9 && exit; " + script + "; exit 1";
  }

  private Diagnosis diagnose(String lines) throws IOException {
    return Diagnosis.of(programs(PATIENT), conf(lines));
  }

  private Path conf(String lines) throws IOException {
    String conf =
        "ClusterName=c\nSlurmctldHost=head(127.0.0.1)\nSlurmctldPort="
            + peer.getLocalPort()
            + "\nAuthInfo=socket="
            + munged.socket()
            + "\n"
            + lines;
    return Files.writeString(bin.resolve("slurm.conf"), conf);
  }

  private Programs programs(Duration timeout) {
    return new Programs(Map.of("PATH", bin.toString()), timeout);
  }

  private static List<String> rules(Diagnosis diagnosis) {
    return diagnosis.verdict().findings().stream().map(finding -> finding.rule().id()).toList();
  }

  private void program(String name, String script) throws IOException {
    Path file = Files.writeString(bin.resolve(name), "#!/bin/sh\n" + script + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  /** Reads each request, answers with the text, and hangs up. */
  private void serve(String answer) {
    new Thread(
            () -> {
              while (!peer.isClosed()) {
                try (Socket caller = peer.accept()) {
                  DataInputStream in = new DataInputStream(caller.getInputStream());
                  in.skipNBytes(in.readInt());
                  caller.getOutputStream().write(answer.getBytes(UTF_8));
                } catch (IOException closed) {
                  return;
                }
              }
            })
        .start();
  }
}
