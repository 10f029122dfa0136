package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.nio.file.Path;
import java.util.List;
import org.slurmcompat.it.lab.BootedHost;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Poll;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.Suite;

/** A 20.11 cluster whose login host boots with systemd, and has only a 22.05 client. */
final class ServiceSite implements AutoCloseable {
  static final String CONFIGURE =
      "echo 'COMPAT_OPTIONS=--slurm-conf /lab/etc/slurm.conf --drain 2' >/etc/default/slurm-compat";

  /** The package managers. Debian's rpm knows none of the host's packages, so it checks none. */
  enum Format {
    DEB("dpkg --install", "dpkg --purge"),
    RPM("rpm --upgrade --nodeps", "rpm --erase");

    private final String install;
    private final String remove;

    Format(String install, String remove) {
      this.install = install;
      this.remove = remove;
    }

    String install(Packages packages) {
      Path file = packages.file(this == DEB ? ".deb" : ".rpm");
      return install + " " + Packages.inLab(file);
    }

    String remove() {
      return remove + " slurm-compat";
    }
  }

  final Cluster cluster;
  final BootedHost host;

  ServiceSite(Spec spec) {
    cluster = Cluster.start(Installation.named("20.11"), spec);
    host = cluster.booted(Suite.BOOKWORM);
    host.administer(CONFIGURE);
  }

  /** The process ids of the gateways. Nothing else on the host is Java. */
  List<String> gateways() {
    return host.administer("grep -lsx java /proc/[0-9]*/comm | cut -d/ -f3").lines().toList();
  }

  /** Returns when one gateway is left, which is not among these. */
  void awaitSuccessorOf(List<String> earlier) {
    Poll.until(
        "one new gateway", this::gateways, now -> now.size() == 1 && !earlier.contains(now.get(0)));
  }

  String property(String name) {
    return host.administer("systemctl show --value --property %s slurm-compat".formatted(name));
  }

  void assertThatAUserRunsAStep() {
    assertThat(host.login(ALICE, "srun --quiet --nodelist n2 hostname"))
        .isEqualTo(new Result(0, "n2\n", ""));
  }

  void assertThatNothingIsLeft() {
    assertThat(gateways()).isEmpty();
    assertThat(host.administer("systemctl list-units --all --no-legend 'slurm-compat*'")).isEmpty();
    assertThat(
            host.administer(
                "find /etc/systemd /run -name 'slurm-compat*' ! -path '/run/systemd/*'"))
        .isEmpty();
    assertThat(host.login(ALICE, "echo \"[$SLURM_CONF_SERVER]\"").out()).isEqualTo("[]\n");
    for (int port : List.of(6827, 6829)) {
      assertThat(host.login(ALICE, ": </dev/tcp/127.0.0.1/" + port).err()).contains("refused");
    }
  }

  @Override
  public void close() {
    try (cluster) {
      host.administer("journalctl --output short-precise >/var/log/lab/journal.log");
    }
  }
}
