package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.value.Struct;

class NodeListEditTest {
  private static final Translation PARTITION = new Translation("REQUEST_UPDATE_PARTITION");
  private static final Translation RESERVATION = new Translation("REQUEST_UPDATE_RESERVATION");

  @Test
  void aPartitionIsEditedFrom2311() {
    Struct add = new Struct().set("nodes", "+n2");
    assertThat(PARTITION.cross("26.05", "23.11", add).text("nodes")).isEqualTo("+n2");
    assertThatThrownBy(() -> PARTITION.cross("26.05", "23.02", add))
        .hasMessageStartingWith("Nodes+= needs Slurm 23.11");
  }

  @Test
  void aReservationIsEditedFrom2302() {
    Struct remove = new Struct().set("node_list", "-n2");
    assertThat(RESERVATION.cross("26.05", "23.02", remove).text("node_list")).isEqualTo("-n2");
    assertThatThrownBy(() -> RESERVATION.cross("26.05", "22.05", remove))
        .hasMessageStartingWith("Nodes-= needs Slurm 23.02");
  }

  @ParameterizedTest
  @NullAndEmptySource
  @ValueSource(strings = "rack-n[1-2]")
  void aWholeListCarriesOver(String nodes) {
    assertThat(PARTITION.cross("26.05", "19.05", new Struct().set("nodes", nodes)).text("nodes"))
        .isEqualTo(nodes);
  }
}
