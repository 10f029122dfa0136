package org.slurmcompat.it.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.AuthPolicy;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.auth.Keys;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.InvalidCredential;
import org.slurmcompat.codecs.munge.Munge;
import org.slurmcompat.codecs.munge.MungeCipher;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.MungeMac;
import org.slurmcompat.codecs.munge.MungeZip;
import org.slurmcompat.codecs.munge.Suite;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.matrix.Release;

/** Our MUNGE against the real munge and unmunge of each Debian suite. */
class MungeIT {
  private static final long ALICE_UID = 1001;

  /** Long enough to be worth compressing. */
  private static final String PAYLOAD = "slurm".repeat(60);

  private static final List<Suite> SUITES =
      Stream.of(MungeCipher.values())
          .flatMap(
              cipher ->
                  Stream.of(MungeMac.values())
                      .flatMap(
                          mac ->
                              Stream.of(MungeZip.values()).map(zip -> new Suite(cipher, mac, zip))))
          .toList();

  static Stream<Cluster> clusters() {
    return Installation.DEBIAN.stream().map(installation -> Lab.shared(installation, Spec.DEFAULT));
  }

  private static MungeKey keyOf(Cluster cluster) throws IOException {
    return MungeKey.load(cluster.directory().resolve("munge.key"));
  }

  private static String lower(Object name) {
    return name.toString().toLowerCase(Locale.ROOT);
  }

  private static <T> List<String> linesOf(
      Cluster cluster, List<T> items, Function<T, String> command) {
    String script = items.stream().map(command).collect(Collectors.joining("\n"));
    List<String> lines = cluster.own().output(ALICE, script).lines().toList();
    assertThat(lines).hasSameSizeAs(items);
    return lines;
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("clusters")
  void knowsEveryAlgorithmThatMungedOffers(Cluster cluster) {
    List<String> offered =
        linesOf(
            cluster,
            List.of("ciphers", "macs", "zips"),
            kind ->
                "munge --list-%s | awk '/[(]/ && $1 != \"default\" { print $1 }' | xargs"
                    .formatted(kind));
    assertThat(offered)
        .isEqualTo(
            Stream.<Object[]>of(MungeCipher.values(), MungeMac.values(), MungeZip.values())
                .map(ours -> Stream.of(ours).map(MungeIT::lower).collect(Collectors.joining(" ")))
                .toList());
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("clusters")
  void opensWhatMungeMakes(Cluster cluster) throws IOException, InvalidCredential {
    List<String> made =
        linesOf(
            cluster,
            SUITES,
            suite ->
                lower("munge -c %s -m %s -z %s".formatted(suite.cipher(), suite.mac(), suite.zip()))
                    + " -t 77 -u 4242 -g 4343 -s %s || echo refused".formatted(PAYLOAD));
    for (int i = 0; i < SUITES.size(); i++) {
      Suite suite = SUITES.get(i);
      assertThat(made.get(i).equals("refused"))
          .as("munged refuses %s", suite)
          .isEqualTo(!suite.isUsable());
      if (suite.isUsable()) {
        Munge.Decoded decoded = Munge.decode(keyOf(cluster), made.get(i));
        long time = decoded.credential().encodeTime();
        assertThat(decoded.suite()).isEqualTo(suite);
        assertThat(decoded.credential())
            .isEqualTo(
                new Credential(
                    0x0a4d000a, time, 77, ALICE_UID, ALICE_UID, 4242, 4343, payloadHex()));
        assertThat(time).isBetween(now() - 600, now());
      }
    }
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("clusters")
  void unmungeOpensWhatWeMake(Cluster cluster) throws IOException {
    MungeKey key = keyOf(cluster);
    long time = now();
    Credential credential =
        new Credential(0x0a4d000b, time, 3000, 1002, 4343, ALICE_UID, ALICE_UID, payloadHex());
    List<Suite> usable = SUITES.stream().filter(Suite::isUsable).toList();
    List<String> opened =
        linesOf(
            cluster,
            usable,
            suite ->
                "echo $(echo %s | unmunge 2>&1)".formatted(Munge.encode(key, credential, suite)));
    for (int i = 0; i < usable.size(); i++) {
      Suite suite = usable.get(i);
      assertThat(opened.get(i))
          .containsSubsequence(
              "STATUS: Success",
              "(10.77.0.11)",
              "(%d)".formatted(time),
              "TTL: 3000",
              "CIPHER: " + lower(suite.cipher()),
              "MAC: " + lower(suite.mac()),
              "ZIP: " + lower(suite.zip()),
              "UID: bob",
              "(4343)",
              "UID_RESTRICTION: alice",
              "GID_RESTRICTION: alice",
              PAYLOAD);
    }
  }

  /** alice stands in for SlurmUser, so that unmunge and the authenticator are one receiver. */
  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("clusters")
  void refusesWhatMungedRefuses(Cluster cluster) throws IOException {
    MungeKey key = keyOf(cluster);
    String good = sealed(key, 0, 3000, Credential.ANY, Credential.ANY);
    List<String> credentials =
        List.of(
            good,
            good,
            sealed(key, -2000, 3000, ALICE_UID, Credential.ANY),
            sealed(key, 2000, 3000, Credential.ANY, Credential.ANY),
            sealed(key, -1000, 300, Credential.ANY, Credential.ANY),
            sealed(key, -4000, 9000, Credential.ANY, Credential.ANY),
            sealed(key, 2000, 300, Credential.ANY, Credential.ANY),
            sealed(key, 0, 3000, 0, Credential.ANY),
            sealed(key, 0, 3000, Credential.ANY, 4343),
            sealed(MungeKey.of(new byte[32]), 0, 3000, Credential.ANY, Credential.ANY));
    Map<String, String> byExitCode =
        Map.of(
            "0",
            "accepted",
            "14",
            "INVALID",
            "15",
            "EXPIRED",
            "16",
            "REWOUND",
            "17",
            "REPLAYED",
            "18",
            "RESTRICTED");
    List<String> munged =
        linesOf(
            cluster,
            credentials,
            text -> "echo %s | unmunge &>/dev/null && echo 0 || echo $?".formatted(text));

    Authenticator ours =
        new Authenticator(
            Keys.of(key), new AuthPolicy(ALICE_UID, 0, false, false), Clock.systemUTC());
    assertThat(credentials.stream().map(text -> verdict(ours, text)).toList())
        .isEqualTo(munged.stream().map(byExitCode::get).toList())
        .containsAll(byExitCode.values());
  }

  private static String sealed(
      MungeKey key, long secondsAhead, long ttl, long onlyUid, long onlyGid) {
    return Munge.encode(
        key,
        new Credential(0, now() + secondsAhead, ttl, 1002, 1002, onlyUid, onlyGid, ""),
        Suite.DEFAULT);
  }

  private static String verdict(Authenticator authenticator, String credential) {
    try {
      authenticator.verifyRequest(
          new Frame(
              Header.of(Release.oldest(), 1008, 0), new AuthBlock.Munge(credential), new byte[0]));
      return "accepted";
    } catch (AuthFailure refused) {
      return refused.reason().name();
    }
  }

  private static String payloadHex() {
    return HexFormat.of().formatHex(PAYLOAD.getBytes(UTF_8));
  }

  private static long now() {
    return Instant.now().getEpochSecond();
  }
}
