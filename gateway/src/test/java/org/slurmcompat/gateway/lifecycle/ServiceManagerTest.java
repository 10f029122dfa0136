package org.slurmcompat.gateway.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServiceManagerTest {
  private static Sockets sockets(long pid, String names) {
    return ServiceManager.of(
            Map.of("LISTEN_PID", Long.toString(pid), "LISTEN_FDS", "2", "LISTEN_FDNAMES", names))
        .sockets();
  }

  @Test
  void theNodesSocketIsToldByItsName() {
    long self = ProcessHandle.current().pid();

    assertThat(sockets(self, "nodes:slurm-compat.socket"))
        .isEqualTo(new Sockets(List.of(4), List.of(3)));
    assertThat(sockets(self, "slurm-compat.socket:nodes"))
        .isEqualTo(new Sockets(List.of(3), List.of(4)));
  }

  @Test
  void socketsThatWereMeantForAParentAreNotTaken() {
    assertThat(sockets(1 + ProcessHandle.current().pid(), "a:nodes")).isEqualTo(Sockets.NONE);
  }
}
