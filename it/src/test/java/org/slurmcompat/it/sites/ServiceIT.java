package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;
import static org.slurmcompat.it.sites.ServiceSite.Format.DEB;
import static org.slurmcompat.it.sites.ServiceSite.Format.RPM;

import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.slurmcompat.it.lab.BootedHost;
import org.slurmcompat.it.lab.Spec;

/** The life of the service under real systemd, in order, as users in login shells see it. */
@TestMethodOrder(OrderAnnotation.class)
class ServiceIT {
  private static final String BREAK_THE_CONFIGURATION =
      "echo 'COMPAT_OPTIONS=--slurm-conf /nowhere/slurm.conf' >/etc/default/slurm-compat";

  private static Packages packages;
  private static ServiceSite site;
  private static BootedHost host;

  @BeforeAll
  static void install() {
    packages = Packages.of("HEAD");
    site = new ServiceSite(Spec.DEFAULT);
    host = site.host;
    host.administer(DEB.install(packages));
  }

  @AfterAll
  static void close() {
    site.close();
  }

  @Test
  @Order(1)
  void theUnitsAreValidAndOffUntilEnabled() {
    assertThat(
            host.administer(
                "systemd-analyze verify --man=no /lib/systemd/system/slurm-compat* 2>&1"))
        .isEmpty();
    assertThat(site.gateways()).isEmpty();
    assertThat(host.login(ALICE, "echo \"[$SLURM_CONF_SERVER]\"").out()).isEqualTo("[]\n");
  }

  @Test
  @Order(2)
  void aUsersFirstCommandStartsIt() {
    host.administer("systemctl enable slurm-compat; systemctl start slurm-compat.socket");
    assertThat(site.gateways()).isEmpty();
    assertThat(host.administer("su --login alice --shell /bin/tcsh -c 'echo $SLURM_CONF_SERVER'"))
        .isEqualTo("127.0.0.1:6827");

    // Slurm's client waits ten seconds, which a start on a busy machine may exceed.
    assertThat(host.login(ALICE, ": </dev/tcp/${SLURM_CONF_SERVER/://}").exit()).isZero();
    awaitActive();

    site.assertThatAUserRunsAStep();
    assertThat(host.administer("systemctl is-active slurm-compat-nodes.socket"))
        .isEqualTo("active");
    assertThat(
            host.administer("grep netty_transport /proc/%s/maps".formatted(site.gateways().get(0))))
        .contains("/usr/lib/slurm-compat/")
        .doesNotContain("/tmp/");
  }

  @Test
  @Order(3)
  void aReloadReachesTheGateway() {
    List<String> before = site.gateways();

    host.administer("systemctl reload slurm-compat");

    host.shell().await(ROOT, "journalctl -u slurm-compat | grep -c 'INFO reloaded'", "1");
    assertThat(site.gateways()).isEqualTo(before);
  }

  @Test
  @Order(4)
  void restartsAndAnUpgradeDisturbNothing() {
    WorkInFlight work = new WorkInFlight(site);

    for (String change :
        List.of(
            "systemctl restart slurm-compat",
            "systemctl restart slurm-compat.socket; systemctl start slurm-compat",
            DEB.install(packages))) {
      List<String> before = site.gateways();
      host.administer(change);
      assertThat(site.gateways()).as(change).anyMatch(pid -> !before.contains(pid));
      site.assertThatAUserRunsAStep();
    }

    work.assertThatAllEndWhole();
    site.awaitSuccessorOf(List.of());
  }

  @Test
  @Order(5)
  void aRestartThatFailsSaysWhyAndLeavesTheGatewayServing() {
    List<String> before = site.gateways();
    WorkInFlight work = new WorkInFlight(site);
    host.administer(BREAK_THE_CONFIGURATION);

    assertThat(host.shell().run(ROOT, "systemctl restart slurm-compat").exit()).isNotZero();

    assertThat(site.property("ActiveState")).isEqualTo("failed");
    host.shell().await(ROOT, "journalctl -u slurm-compat | grep -om1 /nowhere/", "/nowhere/");
    work.assertThatAllEndWhole();
    host.administer(
        ServiceSite.CONFIGURE + "; systemctl reset-failed; systemctl restart slurm-compat");
    site.awaitSuccessorOf(before);
  }

  @Test
  @Order(6)
  void afterACrashItReturnsAndStrandsNothing() {
    List<String> before = site.gateways();
    WorkInFlight work = new WorkInFlight(site);

    host.administer("kill -KILL " + before.get(0));

    site.awaitSuccessorOf(before);
    awaitActive();
    work.assertThatOnlyTheRunningStepFails();
  }

  @Test
  @Order(7)
  void aStopEndsTheGatewaysThatOnlyCarryToo() {
    WorkInFlight work = new WorkInFlight(site);
    host.administer("systemctl restart slurm-compat");
    assertThat(site.gateways()).hasSize(2);

    host.administer("systemctl stop slurm-compat.socket slurm-compat");

    assertThat(site.gateways()).isEmpty();
    assertThat(site.property("Result")).isEqualTo("success");
    host.administer("systemctl start slurm-compat");
    work.assertThatOnlyTheRunningStepFails();
  }

  @Test
  @Order(8)
  void aSiteMayMoveThePortAndReplaceTheCommand() {
    host.administer(
        """
        cd /etc/systemd/system; mkdir slurm-compat.{service,socket}.d
        printf '%s\\n' [Socket] ListenStream= ListenStream=127.0.0.1:6900 >slurm-compat.socket.d/override.conf
        printf '%s\\n' [Service] LoadCredential= LoadCredential=site.key:/etc/munge/munge.key ExecStart= \\
          'ExecStart=compat serve --munge-key ${CREDENTIALS_DIRECTORY}/site.key $COMPAT_OPTIONS' \\
          >slurm-compat.service.d/override.conf
        sed -i s/6827/6900/ /etc/profile.d/slurm-compat.sh
        systemctl daemon-reload; systemctl restart slurm-compat.socket; systemctl start slurm-compat
        """);
    WorkInFlight work = new WorkInFlight(site);

    host.administer("systemctl restart slurm-compat");

    site.assertThatAUserRunsAStep();
    work.assertThatAllEndWhole();
    assertThat(host.login(ALICE, ": </dev/tcp/127.0.0.1/6829").err()).contains("refused");
  }

  @Test
  @Order(9)
  void removalEndsEvenAGatewayThatOutlivedAFailedRestart() {
    host.administer(BREAK_THE_CONFIGURATION + "; ! systemctl restart slurm-compat");
    assertThat(site.gateways()).isNotEmpty();

    host.administer("rm -r /etc/systemd/system/slurm-compat.*.d; " + DEB.remove());

    site.assertThatNothingIsLeft();
    assertThat(host.administer("find /var/lib /usr/lib -maxdepth 2 -name slurm-compat")).isEmpty();
  }

  @Test
  @Order(10)
  void theRpmServesWithoutTheDirectivesThatSystemd239Lacks() {
    host.administer(ServiceSite.CONFIGURE + "; " + RPM.install(packages));
    host.administer(
        """
        cd /usr/lib/systemd/system; mkdir slurm-compat.service.d
        sed -Ei '/^(LoadCredential|RestartKillSignal)=/d' slurm-compat.service
        ln -s /usr/lib/slurm-compat/lib/before-systemd-247.conf slurm-compat.service.d
        systemctl daemon-reload; systemctl enable --now slurm-compat
        """);
    assertThat(host.login(ALICE, "cat /run/slurm-compat-keys/munge.key").err()).contains("denied");
    WorkInFlight work = new WorkInFlight(site);

    host.administer("systemctl restart slurm-compat");

    assertThat(site.gateways()).hasSize(2);
    work.assertThatAllEndWhole();

    host.administer(RPM.remove());

    site.assertThatNothingIsLeft();
  }

  private static void awaitActive() {
    host.shell().await(ROOT, "systemctl is-active slurm-compat", "active");
  }
}
