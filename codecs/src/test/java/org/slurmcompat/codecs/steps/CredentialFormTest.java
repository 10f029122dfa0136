package org.slurmcompat.codecs.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.steps.CredentialForm.TOKEN;

import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.fixtures.Fixtures;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class CredentialFormTest {
  private static final List<Release> WITH_TOKENS =
      Stream.of(Release.values()).filter(each -> each.isAtLeast(Release.V23_11)).toList();

  @ParameterizedTest
  @CsvSource({
    "STEP, launch, RESPONSE_JOB_STEP_CREATE, REQUEST_LAUNCH_TASKS",
    "BROADCAST, broadcast, RESPONSE_JOB_SBCAST_CRED, REQUEST_FILE_BCAST"
  })
  void anEnvelopeComesBackWholeFromAToken(
      CarriedCredential.Kind kind, String step, String grant, String use) {
    Release cluster = Release.V24_11;
    CarriedCredential granted =
        CarriedCredential.granted(
            Message.decode(
                grant, cluster, Fixtures.sample(cluster, "steps", step, grant).frame().body()),
            cluster);
    Message holder = new Message(use, new Struct().set("credential", granted.envelope()));

    for (Release client : WITH_TOKENS) {
      Message back = TOKEN.decode(use, client, TOKEN.encodeForCommand(holder, client));

      assertThat(CarriedCredential.in(kind, back.body()).orElseThrow().signature())
          .isEqualTo(granted.signature());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hush",
        "{}",
        "{\"payload\": \"hush!\", \"sbcast\": \"hush\"}",
        "{\"payload\": \"hush\", \"sbcast\": {}, \"uid\": 1, \"gid\": 1}"
      })
  void anyOtherTokenIsMalformedAndNotQuoted(String grants) {
    String token =
        "eyJhbGciOiJIUzI1NiJ9.%s.AAAA"
            .formatted(
                Base64.getUrlEncoder().withoutPadding().encodeToString(grants.getBytes(UTF_8)));
    Struct body = new Struct().set("credential", new Struct().set("signature", token));

    for (String use : List.of("REQUEST_LAUNCH_TASKS", "REQUEST_FILE_BCAST")) {
      byte[] sent = TOKEN.encodeForNode(new Message(use, body), Release.V24_11);

      assertThatThrownBy(() -> TOKEN.decode(use, Release.V24_11, sent))
          .isInstanceOf(MalformedMessage.class)
          .hasMessageNotContaining("hush");
    }
  }
}
