package org.slurmcompat.gateway.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.matrix.Release.V20_11;
import static org.slurmcompat.matrix.Release.V24_11;
import static org.slurmcompat.matrix.Release.V26_05;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class ForeignErrorTest {
  private static final String NAMED =
      "the cluster reports ESLURM_PREEMPTION_REQUIRED, for which Slurm 20.11 has no message";

  private static long number(String error, Release release) {
    return Layouts.shipped().table("ErrorCode").number(error, release);
  }

  private static Message heardBy(Release client, Message answer) {
    return Translation.ofAnswer(Body.of(answer, V24_11), client, new Sender(1001, 1001)).decode();
  }

  @Test
  void anErrorThatTheClientLacksIsNamed() {
    Message heard =
        heardBy(V20_11, Rejection.returnCode(number("ESLURM_PREEMPTION_REQUIRED", V24_11)));

    assertThat(heard.type()).isEqualTo("RESPONSE_SLURM_RC_MSG");
    assertThat(heard.body().text("text")).isEqualTo(NAMED);
    assertThat(heard.body().number("return_code")).isEqualTo(number("SLURM_ERROR", V20_11));
  }

  @Test
  void theControllersOwnTextStays() {
    Struct answer =
        new Struct()
            .set("return_code", number("ESLURM_PREEMPTION_REQUIRED", V24_11))
            .set("text", "ask the site\n");

    assertThat(heardBy(V20_11, new Message("RESPONSE_SLURM_RC_MSG", answer)).body().text("text"))
        .isEqualTo("ask the site\n" + NAMED);
  }

  @Test
  void anErrorWithoutANameIsNumbered() {
    assertThat(heardBy(V20_11, Rejection.returnCode(77_777)).body().text("text"))
        .contains("number 77777");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SLURM_ERROR", "ESLURM_INVALID_QOS", "ESLURM_LICENSES_UNAVAILABLE"})
  void anErrorThatTheClientKnowsOrHasAStandInForGetsNoText(String error) {
    assertThat(heardBy(V20_11, Rejection.returnCode(number(error, V24_11))).type())
        .isEqualTo("RESPONSE_SLURM_RC");
  }

  @Test
  void aBusyInterconnectStillMakesANewerSrunWait() {
    Message heard =
        heardBy(V26_05, Rejection.returnCode(number("ESLURM_INTERCONNECT_BUSY", V24_11)));

    assertThat(heard.body().number("return_code")).isEqualTo(number("ESLURM_NODES_BUSY", V26_05));
  }

  @Test
  void aDeletionThatSlurmdbdDeclinesIsNotReportedAsDone() {
    Struct declined =
        new Struct()
            .set("items", List.of("C = lab A = physics U = alice"))
            .set("return_code", number("ESLURM_NO_REMOVE_DEFAULT_ACCOUNT", V24_11));

    Message heard = heardBy(V20_11, new Message("DBD_GOT_LIST", declined));

    assertThat(heard.type()).isEqualTo("PERSIST_RC");
    assertThat(heard.body().number("rc")).isNotZero();
    assertThat(heard.body().text("comment"))
        .contains("ESLURM_NO_REMOVE_DEFAULT_ACCOUNT", "\n  C = lab A = physics U = alice");
  }
}
