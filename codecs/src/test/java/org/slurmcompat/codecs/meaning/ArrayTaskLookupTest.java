package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class ArrayTaskLookupTest {
  private static final Struct LISTING = new Struct().set("jobs", List.of(task(11, 4), task(12, 3)));

  private static Struct task(int id, int index) {
    return new Struct().set("job_id", id).set("array_job_id", 11).set("array_task_id", index);
  }

  private static Struct lookup(long index) {
    return new Struct().set("job_id", 11).set("step_id", index);
  }

  @Test
  void isOpenOnlyForAnIndexThatTheControllerWouldOverlook() {
    assertThat(ArrayTaskLookup.isOpen(lookup(3), Release.V26_05, Release.V24_05)).isTrue();
    assertThat(ArrayTaskLookup.isOpen(lookup(Translation.NO_VAL), Release.V26_05, Release.V24_05))
        .isFalse();
    assertThat(ArrayTaskLookup.isOpen(lookup(0), Release.V25_11, Release.V22_05)).isFalse();
  }

  @Test
  void theTaskIsNamedByItsOwnNumber() {
    Struct lookup = lookup(3);
    ArrayTaskLookup.settle(lookup, LISTING);
    assertThat(lookup).isEqualTo(lookup(Translation.NO_VAL).set("job_id", 12));
    assertThatThrownBy(() -> ArrayTaskLookup.settle(lookup(5), LISTING))
        .hasMessage("job 11_5 is not running");
  }
}
