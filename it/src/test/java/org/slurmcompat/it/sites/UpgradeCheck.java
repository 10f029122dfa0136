package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.it.lab.BootedHost;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.sites.ServiceSite.Format;

/**
 * Upgrades between packages of different versions, under running commands. It takes three builds
 * and the repository's history, so {@code it/upgrade} runs it, and CI does not.
 */
class UpgradeCheck {
  private static final String RELEASE_0_1_0 = "64c157b";

  /** A session that asks one question, and another once there is a file. */
  private static final String SESSION =
      """
      { echo show qos high format=name; touch asked; until [ -e again ]; do sleep 0.2; done
        echo show qos low format=name; echo quit; } | sacctmgr -nP
      """;

  @ParameterizedTest
  @EnumSource
  void fromTheFirstReleaseToThisCodeAndOnward(Format format) {
    Packages first = Packages.of(RELEASE_0_1_0);
    Packages current = Packages.of("HEAD", "98.0");
    Packages later = Packages.of("HEAD", "99.0");
    try (ServiceSite site = new ServiceSite(Spec.ACCOUNTING)) {
      BootedHost host = site.host;
      host.administer(format.install(first) + "; systemctl enable --now slurm-compat");
      host.shell().await(ROOT, "compat status >/dev/null && echo up", "up");
      // The profile of 0.1.0 gives users nothing.
      host.administer("echo export SLURM_CONF_SERVER=127.0.0.1:6827 >/etc/profile.d/by-hand.sh");

      List<String> old = site.gateways();
      WorkInFlight work = new WorkInFlight(site);
      CompletableFuture<Result> session = openSession(host);
      host.administer(format.install(current) + "; rm /etc/profile.d/by-hand.sh");
      site.assertThatAUserRunsAStep();
      work.assertThatAllEndWhole();
      // Long enough for the gateway to close the steps' ports, and for that to be noticed.
      host.administer("sleep 8");
      assertThat(site.gateways()).isEqualTo(old);
      assertThatItEndsWhole(session, host);
      site.awaitSuccessorOf(old);
      host.shell().await(ROOT, "systemctl is-active slurm-compat", "active");
      assertThat(host.administer("systemctl is-active slurm-compat-nodes.socket"))
          .isEqualTo("active");

      old = site.gateways();
      work = new WorkInFlight(site);
      session = openSession(host);
      host.administer(format.install(later));
      assertThat(host.administer("compat --version")).isEqualTo("compat 99.0");
      assertThat(site.gateways()).hasSize(2);
      site.assertThatAUserRunsAStep();
      work.assertThatAllEndWhole();
      assertThatItEndsWhole(session, host);
      site.awaitSuccessorOf(old);

      host.administer(format.remove());
      site.assertThatNothingIsLeft();
    }
  }

  private static CompletableFuture<Result> openSession(BootedHost host) {
    host.login(ALICE, "rm -f asked again");
    CompletableFuture<Result> session = host.start(ALICE, SESSION);
    host.shell().await(ALICE, "ls asked", "asked");
    return session;
  }

  private static void assertThatItEndsWhole(CompletableFuture<Result> session, BootedHost host) {
    host.login(ALICE, "touch again");
    Result result = session.join();
    assertThat(result.out()).contains("high", "low");
    assertThat(result.err()).isEmpty();
    assertThat(result.exit()).isZero();
  }
}
