package org.slurmcompat.it.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.Munge;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.Suite;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.matrix.Release;

/** A real sbatch's request, with each fault that a credential can have. */
class CredentialsIT {
  @EachPair(byDefault = "24.11:22.05,22.05:20.11,20.11:24.11,20.11:22.05")
  void aBadCredentialIsRefusedAndNothingReachesTheController(Pair pair) throws Exception {
    Wire wire = new Wire(pair.cluster());
    String name = "credentials-" + pair.client();
    Frame real = wire.capture(pair.foreign(), "sbatch --hold -J %s --wrap true".formatted(name));
    Map<String, Frame> faults = faultsOf(real, pair);
    faults.put("has been used before", real);

    assertThat(Wire.decode(wire.send(real).orElseThrow()).type())
        .isEqualTo("RESPONSE_SUBMIT_BATCH_JOB");
    int logged = pair.cluster().gateway().log().length();
    String submissions = "sdiag | grep -o 'REQUEST_SUBMIT_BATCH_JOB.*count:[0-9]*'";
    String before = pair.own().output(ROOT, submissions);
    faults.forEach(
        (cause, frame) ->
            wire.send(frame)
                .ifPresent(
                    reply -> {
                      assertThat(Wire.decode(reply).body().text("text")).contains(cause);
                      assertThat(reply.auth()).isEqualTo(AuthBlock.ABSENT);
                    }));

    assertThat(pair.cluster().gateway().log().substring(logged))
        .contains(faults.keySet())
        .doesNotContain("MUNGE:");
    assertThat(pair.own().output(ROOT, submissions)).isEqualTo(before);
    assertThat(pair.own().output(ROOT, "squeue -h -o %%u -n %1$s; scancel -n %1$s".formatted(name)))
        .isEqualTo("alice");
  }

  /** By what the gateway says of each. */
  private static Map<String, Frame> faultsOf(Frame real, Pair pair) throws Exception {
    MungeKey key = MungeKey.load(pair.cluster().directory().resolve("munge.key"));
    Credential own = Munge.decode(key, Wire.credentialOf(real)).credential();
    Credential old =
        new Credential(
            own.origin(),
            own.encodeTime() - 400,
            own.ttl(),
            own.uid(),
            own.gid(),
            Credential.ANY,
            Credential.ANY,
            own.payloadHex());
    String munge =
        "echo %s | base64 -d | munge".formatted(Base64.getEncoder().encodeToString(own.payload()));
    Header header = real.header();
    Map<String, Frame> faults = new LinkedHashMap<>();
    faults.put("expired at", with(real, Munge.encode(key, old, Suite.DEFAULT)));
    faults.put(
        "another key", with(real, Munge.encode(MungeKey.of(new byte[32]), own, Suite.DEFAULT)));
    faults.put(
        "is restricted to uid 1002",
        with(real, pair.own().output(ALICE, munge + " --restrict-uid bob")));
    faults.put(
        "carries no credential",
        header.release().isAtLeast(Release.V23_02)
            ? new Frame(header.withFlags(Header.NO_AUTH), AuthBlock.ABSENT, real.body())
            : new Frame(header, new AuthBlock.None(0, 0, "login"), real.body()));

    AuthBlock fresh = new AuthBlock.Munge(pair.own().output(ALICE, munge));
    if (header.release().isAtLeast(Release.V22_05)) {
      byte[] body = real.body().clone();
      body[body.length / 2] ^= 1;
      faults.put("made for another message", new Frame(header, fresh, body));
    } else if (own.payload().length > 0) {
      // These credentials cover the type alone.
      int type = Layouts.shipped().messageNumber("REQUEST_UPDATE_JOB", header.release());
      faults.put(
          "made for another message",
          new Frame(Header.of(header.release(), type, header.bodyLength()), fresh, real.body()));
    }
    return faults;
  }

  private static Frame with(Frame frame, String credential) {
    return new Frame(frame.header(), new AuthBlock.Munge(credential), frame.body());
  }

  @EachPair
  void aReplysCredentialNamesTheCallerAndNobodyElse(Pair pair) {
    Wire wire = new Wire(pair.cluster());
    Frame reply = wire.send(wire.capture(pair.foreign(), "scontrol show partition")).orElseThrow();

    assertThat(Wire.decode(reply).type()).isEqualTo("RESPONSE_PARTITION_INFO");
    if (pair.client().release().isAtLeast(Release.V23_02)) {
      assertThat(reply.auth()).isEqualTo(AuthBlock.ABSENT);
      return;
    }
    String unmunge =
        "echo %s | unmunge --output /dev/null --metadata - --keys UID,GID"
            .formatted(Wire.credentialOf(reply));
    assertThat(pair.own().run(BOB, unmunge).err()).contains("Unauthorized");
    assertThat(pair.own().output(ALICE, unmunge))
        .matches("UID: +alice .1001.\\s+GID: +alice .1001.");
  }
}
