package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.meaning.Translation.NO_VAL;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Struct;

class ReservedResourcesTest {
  private static final Translation CREATE = new Translation("REQUEST_CREATE_RESERVATION");

  private static Struct newer() {
    return new Struct().set("node_cnt", NO_VAL).set("core_cnt", NO_VAL);
  }

  private static Struct toOlder(Struct request) {
    return CREATE.cross("26.05", "22.05", request);
  }

  private static List<Object> resources(Struct older) {
    return Stream.of("node_counts", "core_counts", "licenses", "burst_buffer")
        .map(older::get)
        .toList();
  }

  @Test
  void countsBecomeListsThatEndInZero() {
    assertThat(resources(toOlder(newer()))).containsExactly(List.of(), List.of(), null, null);
    assertThat(
            resources(
                toOlder(newer().set("node_cnt", 2).set("core_cnt", 6).set("licenses", "a:1"))))
        .containsExactly(List.of(2L, 0L), List.of(6L, 0L), "a:1", null);
    assertThat(resources(toOlder(newer().set("node_cnt", 0).set("core_cnt", 0))))
        .containsExactly(List.of(0L, 0L), List.of(), null, null);
  }

  @Test
  void tresIsSplitIntoItsFields() {
    Struct request =
        newer().set("tres_str", "license/matlab=3,CPU=6,node:2,bb/cray=4G,license/ansys");
    assertThat(resources(toOlder(request)))
        .containsExactly(List.of(2L, 0L), List.of(6L, 0L), "matlab:3,ansys:1", "cray:4G");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gres/gpu=1", "cpu=2,mem=4G", "cpu=many", "node=99999999999", "license"})
  void otherTresIsRefused(String tres) {
    assertThatThrownBy(() -> toOlder(newer().set("tres_str", tres)))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("TRES other than", "needs Slurm 23.11", "22.05");
  }

  @Test
  void aResourceIsNamedOnce() {
    assertThatThrownBy(() -> toOlder(newer().set("tres_str", "cpu=2").set("core_cnt", 4)))
        .hasMessageContaining("TRES=cpu or CoreCnt");
    assertThatThrownBy(() -> toOlder(newer().set("tres_str", "license/a=2").set("licenses", "b")))
        .hasMessageContaining("TRES=license or Licenses");
  }

  @Test
  void listsBecomeCounts() {
    Struct request =
        new Struct().set("node_counts", List.of(2L, 3L, 0L)).set("core_counts", List.of(6L, 0L));
    assertThat(CREATE.cross("19.05", "23.11", request).asMap())
        .containsEntry("node_cnt", 5L)
        .containsEntry("core_cnt", 6L);
    assertThat(CREATE.cross("19.05", "23.11", new Struct()).asMap())
        .containsEntry("node_cnt", NO_VAL)
        .containsEntry("core_cnt", NO_VAL);
  }

  @Test
  void coresForEachNodeAreNotAddedUp() {
    Struct request = new Struct().set("core_counts", List.of(1L, 3L, 0L));
    assertThat(CREATE.cross("19.05", "23.02", request).list("core_counts")).hasSize(3);
    assertThatThrownBy(() -> CREATE.cross("19.05", "26.05", request))
        .hasMessageStartingWith("CoreCnt with a count for each node was removed in Slurm 23.11");
  }
}
