package org.slurmcompat.it.accounting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.List;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Host;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

/** A site whose accounting has a MUNGE key of its own, and whose primary slurmdbd is down. */
class SecondKeyIT {
  private static final String SOCKET = "/run/munge/accounting.socket";

  @EachPair(byDefault = "24.11:22.05")
  void reachesTheBackupUnderTheSecondKey(Pair pair) {
    try (Cluster cluster = Cluster.start(pair.controller(), Spec.ACCOUNTING)) {
      giveAccountingItsOwnKey(cluster);
      cluster.gateway().start();
      Shell foreign = cluster.foreign(pair.client());

      Result withoutKey = foreign.run(ALICE, "sacctmgr -Pn show qos high format=priority");
      assertThat(withoutKey.exit()).isNotZero();
      assertThat(cluster.gateway().log()).contains("--accounting-key");

      cluster.gateway().kill();
      cluster.gateway().start("--accounting-key", "/lab/accounting.key");
      assertThat(foreign.output(ALICE, "sacctmgr -Pn show qos high format=priority"))
          .isEqualTo("100");
      foreign.await(
          ALICE,
          "sinfo -M lab -h -p short -o %P | tail -n 1; sinfo -h -p short -o %P",
          "short\nshort");
    }
  }

  private static void giveAccountingItsOwnKey(Cluster cluster) {
    cluster.controller().stop();
    cluster.daemon("slurmdbd", Host.CTL).kill();
    cluster
        .own()
        .output(
            ROOT,
            """
            head -c 64 /dev/urandom | install -m 600 -o compat /dev/stdin /lab/accounting.key
            echo AuthInfo=socket=%s >>/etc/slurm/slurmdbd.conf
            sed -i 's|^AccountingStorageHost=.*|AccountingStorageHost=n1\\nAccountingStorageBackupHost=ctl\\nAccountingStoragePass=%s|' /etc/slurm/slurm.conf
            """
                .formatted(SOCKET, SOCKET));
    for (Host host : List.of(Host.LOGIN, Host.CTL)) {
      cluster
          .on(host)
          .output(
              ROOT,
              """
              install -m 600 /lab/accounting.key /run/munge/accounting.key
              munged --force --key-file /run/munge/accounting.key --socket %s --pid-file /run/munge/accounting.pid \
                --seed-file /run/munge/accounting.seed --log-file /run/munge/accounting.log
              """
                  .formatted(SOCKET));
    }
    cluster.daemon("slurmdbd", Host.CTL).start();
    cluster.controller().start();
  }
}
