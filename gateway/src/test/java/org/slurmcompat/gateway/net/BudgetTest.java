package org.slurmcompat.gateway.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class BudgetTest {
  private static final long MIB = Limits.MIB;
  private final Budget budget = new Budget(100 * MIB);

  @Test
  void aUserBeyondTheirShareWaitsWhileOthersAreServed() {
    Budget.Account first = budget.open(1);
    assertThat(first.reserve(20 * MIB)).isCompleted();
    CompletableFuture<Void> second = budget.open(1).reserve(20 * MIB);

    assertThat(second).isNotDone();
    assertThat(budget.open(2).reserve(20 * MIB)).isCompleted();
    first.close();
    assertThat(second).isCompleted();
    assertThat(budget.used()).isEqualTo(40 * MIB);
  }

  @Test
  void aUsersOnlyRequestMayExceedTheirShareButNotTheTotal() {
    assertThat(budget.open(1).reserve(90 * MIB)).isCompleted();
    assertThat(budget.open(2).reserve(20 * MIB)).isNotDone();
    assertThatThrownBy(() -> budget.open(3).reserve(101 * MIB).join())
        .hasMessageContaining("--max-buffered allows 100");
  }

  @Test
  void aSmallBodyNeverWaits() {
    assertThat(budget.open(1).reserve(100 * MIB)).isCompleted();
    assertThat(budget.open(1).reserve(64 * 1024)).isCompleted();
  }

  @Test
  void aRequestThatEndsWhileWaitingTakesNothing() {
    Budget.Account holder = budget.open(1);
    assertThat(holder.reserve(100 * MIB)).isCompleted();
    Budget.Account waiter = budget.open(2);
    CompletableFuture<Void> wish = waiter.reserve(MIB);

    waiter.close();
    holder.close();

    assertThat(wish).isCompletedExceptionally();
    assertThat(waiter.reserve(MIB)).isCompletedExceptionally();
    assertThat(budget.used()).isZero();
  }
}
