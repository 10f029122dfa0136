package org.slurmcompat.gateway.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.gateway.net.Sweeper.WORTHWHILE_BYTES;

import java.util.ArrayDeque;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class SweeperTest {
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private int collections;
  private final Sweeper sweeper = new Sweeper(waiting::add, () -> collections++);
  private final Budget budget = new Budget(100 * WORTHWHILE_BYTES, sweeper::freed);

  private void serve(long bytes) {
    try (Budget.Account account = budget.open(1000)) {
      account.reserve(bytes).join();
    }
  }

  @Test
  void smallRequestsNeverCauseACollection() {
    for (int i = 0; i < 10_000; i++) {
      serve(60_000);
    }

    assertThat(waiting).isEmpty();
  }

  @Test
  void bodiesAddUpToACollection() {
    serve(WORTHWHILE_BYTES / 2);
    assertThat(waiting).isEmpty();

    serve(WORTHWHILE_BYTES / 2);
    waiting.remove().run();
    assertThat(collections).isOne();
  }

  @Test
  void oneCollectionWaitsAtATimeAndTheNextFollowsIt() {
    serve(WORTHWHILE_BYTES);
    serve(WORTHWHILE_BYTES);
    assertThat(waiting).hasSize(1);

    waiting.remove().run();
    serve(WORTHWHILE_BYTES);
    assertThat(waiting).hasSize(1);
  }
}
