package org.slurmcompat.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.UserClient;

/** A cluster under auth/slurm and cred/slurm. */
class AuthSlurmIT {
  private static final Spec WITHOUT_MUNGE =
      Spec.DEFAULT.with("AuthType=auth/slurm", "CredType=cred/slurm");
  private static final Spec WITH_MUNGE_TOO = WITHOUT_MUNGE.with("AuthAltTypes=auth/munge");

  /** Each kind of credential: a message's, a step's and a broadcast's. */
  private static final String WORK =
      """
      sinfo -h -p main -o %D
      salloc -Q -N2 sh -ec '
        echo carried >sent
        sbcast -f sent /tmp/received-$SLURM_JOB_ID
        srun -l sh -c "echo \\$(id -un) \\$(cat /tmp/received-$SLURM_JOB_ID)" | sort'
      """;

  private static final String DONE = "2\n0: alice carried\n1: alice carried";

  private Cluster cluster;

  @AfterEach
  void cancelJobs() {
    cluster.cancelAllJobs();
  }

  @EachPair(byDefault = "24.11:24.11", clients = "23.11..", controllers = "23.11..")
  void theSitesGatewayServesEachUserAsThatUser(Pair pair) {
    cluster = pair.cluster(WITHOUT_MUNGE);
    Shell foreign = cluster.foreign(pair.client());

    assertThat(cluster.own().run(ROOT, "pgrep -c munged").out().strip()).isEqualTo("0");
    assertThat(foreign.output(ALICE, WORK)).isEqualTo(DONE);
    assertGainsNoRight(foreign);
    foreign.output(ROOT, "scontrol update partition=short maxtime=30");
  }

  @EachPair(byDefault = "24.11:24.11", clients = "23.11..", controllers = "23.11..")
  void theSitesGatewayRefusesABadToken(Pair pair) throws Exception {
    cluster = pair.cluster(WITHOUT_MUNGE);

    assertOnlyAGoodTokenReachesTheController(cluster.foreign(pair.client()), new Wire(cluster));
    assertThat(cluster.gateway().log()).contains("another key").doesNotContain("eyJ");
  }

  @EachPair(byDefault = "24.11:24.11", clients = "23.11..", controllers = "23.11..")
  void aPersonalGatewayVerifiesThroughSackd(Pair pair) throws Exception {
    cluster = pair.cluster(WITHOUT_MUNGE);
    // A client of the cluster's very version would need no gateway.
    String conf =
        cluster
            .tools()
            .output(
                ALICE,
                "compat run --release %s.0 -- printenv SLURM_CONF"
                    .formatted(pair.client().release()));
    Shell personal = cluster.direct(pair.client()).with("SLURM_CONF", conf);
    String port = personal.output(ALICE, "sed -n s/^SlurmctldPort=//p $SLURM_CONF");

    assertOnlyAGoodTokenReachesTheController(personal, new Wire(cluster, "127.0.0.1:" + port));
    assertThat(personal.output(ALICE, WORK)).isEqualTo(DONE);
  }

  private void assertOnlyAGoodTokenReachesTheController(Shell client, Wire wire) throws Exception {
    Frame real = wire.capture(client, "sbatch --hold --wrap true");
    String[] parts = ((AuthBlock.Slurm) real.auth()).token().split("\\.", -1);
    String claims = new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8);
    String asRoot = encode(claims.replace("\"uid\":1001", "\"uid\":0").getBytes(UTF_8));
    byte[] key = Files.readAllBytes(cluster.directory().resolve("munge.key"));
    String unsigned = encode("{\"alg\":\"none\"}".getBytes(UTF_8));
    byte[] otherJob = real.body().clone();
    otherJob[otherJob.length / 2] ^= 1;
    String submissions = "sdiag | grep -o 'REQUEST_SUBMIT_BATCH_JOB.*count:[0-9]*' || true";
    String before = cluster.own().output(ROOT, submissions);

    for (Map.Entry<String, Frame> fault :
        List.of(
            Map.entry("was altered", with(real, parts[0] + "." + asRoot + "." + parts[2])),
            Map.entry("not a JSON Web Token", with(real, unsigned + "." + asRoot + ".")),
            Map.entry("another key", with(real, sign(parts[0], claims, new byte[32]))),
            Map.entry(
                "expired at",
                with(real, sign(parts[0], claims.replaceFirst("\"exp\":1", "\"exp\":"), key))),
            Map.entry(
                "not made for a message",
                with(real, sign(parts[0], claims.replace("\"sack\"", "\"launch\""), key))),
            Map.entry("for another message", new Frame(real.header(), real.auth(), otherJob)))) {
      assertThat(Wire.decode(wire.send(fault.getValue()).orElseThrow()).body().text("text"))
          .contains(fault.getKey());
    }

    assertThat(cluster.own().output(ROOT, submissions)).isEqualTo(before);
    // So it was the faults that were refused, and not this test's way of signing.
    wire.send(with(real, sign(parts[0], claims, key)));
    assertThat(cluster.own().output(ROOT, "squeue -h -o %u")).isEqualTo("alice");
  }

  @EachPair(byDefault = "20.11:24.11", controllers = "23.11..")
  void aPersonalGatewaySignsThroughSackdForAClientOfAnyRelease(Pair pair) {
    cluster = pair.cluster(WITHOUT_MUNGE);
    Shell personal = UserClient.throughPersonalGateway(cluster, pair.client(), ALICE);

    assertThat(personal.output(ALICE, "test ! -r /etc/slurm/slurm.key; " + WORK)).isEqualTo(DONE);
    assertGainsNoRight(personal);
    personal.output(ALICE, "install -m 644 $SLURM_CONF /tmp/alices.conf");
    assertThat(
            personal.with("SLURM_CONF", "/tmp/alices.conf").run(BOB, "sbatch --wrap true").exit())
        .isNotZero();
  }

  @EachPair(byDefault = "20.11:24.11", clients = "..23.02", controllers = "23.11..")
  void theSitesGatewayServesAClientThatKnowsOnlyMungeIfTheControllerWould(Pair pair) {
    Result refused =
        pair.cluster(WITHOUT_MUNGE)
            .tools()
            .run(ALICE, "compat client-config --release " + pair.client().release());
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("compat run", "AuthAltTypes");

    cluster = pair.cluster(WITH_MUNGE_TOO);
    Shell foreign = cluster.foreign(pair.client());
    assertThat(foreign.output(ALICE, WORK)).isEqualTo(DONE);
    assertGainsNoRight(foreign);
  }

  private void assertGainsNoRight(Shell client) {
    String bobs = cluster.own().output(BOB, "sbatch --parsable --hold --wrap true");
    client.output(ALICE, "sbatch --hold --wrap true");

    Result tried =
        client.run(
            ALICE,
            "scontrol update partition=short maxtime=45 || echo no; scontrol release %s || echo no"
                .formatted(bobs));

    assertThat(tried.out().lines().filter("no"::equals)).as(tried.toString()).hasSize(2);
    assertThat(cluster.own().output(ROOT, "sinfo -h -p short -o %l; squeue -h -t PD -S u -o %u,%r"))
        .isEqualTo("30:00\nalice,JobHeldUser\nbob,JobHeldUser");
  }

  private static Frame with(Frame frame, String token) {
    return new Frame(frame.header(), new AuthBlock.Slurm(token), frame.body());
  }

  private static String sign(String header, String claims, byte[] key) throws Exception {
    String signed = header + "." + encode(claims.getBytes(UTF_8));
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return signed + "." + encode(mac.doFinal(signed.getBytes(UTF_8)));
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
