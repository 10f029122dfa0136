package org.slurmcompat.gateway.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.matrix.Release.V22_05;
import static org.slurmcompat.matrix.Release.V24_11;
import static org.slurmcompat.matrix.Release.V25_05;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class HeterogeneousBroadcastsTest {
  private static final long NO_VAL = 0xfffffffeL;

  private final Struct request =
      new Struct().set("job_id", 7).set("step_id", NO_VAL).set("het_job_offset", NO_VAL);

  private List<Long> offsetsAsked(Release client, Release cluster, long firstComponent) {
    List<Long> offsets = new ArrayList<>();
    Struct credential = new Struct().set("job_id", 7).set("het_job_id", firstComponent);
    Message grant =
        new Message("RESPONSE_JOB_SBCAST_CRED", new Struct().set("credential", credential));
    HeterogeneousBroadcasts.ask(
            request,
            client,
            cluster,
            () -> {
              offsets.add(request.number("het_job_offset"));
              return CompletableFuture.completedFuture(grant);
            })
        .join();
    return offsets;
  }

  @Test
  void aCommandThatVisitsEachComponentGetsOnlyTheFirst() {
    assertThat(offsetsAsked(V25_05, V24_11, 7)).containsExactly(NO_VAL, 0L);
  }

  @Test
  void aCommandThatExpectsAllIsToldToNameEach() {
    assertThatThrownBy(() -> offsetsAsked(V22_05, V25_05, 7)).hasMessageContaining("--jobid=7+0");
  }

  @Test
  void aStepsProgramNeedsOnlyItsOwnComponent() {
    request.set("step_id", 0);

    assertThat(offsetsAsked(V22_05, V25_05, 7)).containsExactly(NO_VAL);
  }

  @Test
  void otherJobsAndPairsAreAskedForOnce() {
    assertThat(offsetsAsked(V25_05, V24_11, 0)).containsExactly(NO_VAL);
    assertThat(offsetsAsked(V22_05, V25_05, 6)).containsExactly(NO_VAL);
    assertThat(offsetsAsked(V24_11, V22_05, 7)).containsExactly(NO_VAL);
  }
}
