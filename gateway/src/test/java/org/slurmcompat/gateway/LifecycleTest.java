package org.slurmcompat.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.gateway.site.SiteFiles;

class LifecycleTest extends RunningGateway {
  private String refusalOf(Frame request) throws IOException {
    return TestSite.decode(send(request)).body().text("text");
  }

  @Test
  void aCredentialCannotBeReplayedAfterAReloadOrARestart() throws Exception {
    Frame used = site.signed(ALICE, NEW, CHANGE);
    Frame queued = site.signed(ALICE, NEW, CHANGE);
    send(used);

    gateway.reload();
    assertThat(refusalOf(used)).contains("has been used before");
    restart(settings(directory, null, Limits.DEFAULT));
    assertThat(refusalOf(used)).contains("has been used before");
    assertThat(refusalOf(queued)).isNull();
    // A directory that the gateway picks is new to it, and so knows of no earlier credential.
    restart(settings(null, null, Limits.DEFAULT));
    assertThat(refusalOf(used)).contains("older than the gateway's process");
    assertThat(refusalOf(site.signed(ALICE, NEW, READ))).isNull();
    assertThat(controller.received).hasSize(3);
  }

  @Test
  void aReloadTakesANewKey() throws Exception {
    Frame underOldKey = site.signed(ALICE, NEW, READ);
    site.changeKey("the second key, which is long enough too");
    gateway.reload();

    assertThat(refusalOf(underOldKey)).contains("another key");
    assertThat(ask(ALICE, READ).number("return_code")).isZero();
  }

  @Test
  void aReloadKeepsWhatItHasIfTheKeyOrTheConfigurationIsBad() throws Exception {
    Files.writeString(site.keyFile, "short");
    gateway.reload();
    assertThat(ask(ALICE, READ).number("return_code")).isZero();

    Files.writeString(site.conf, "ClusterName=test\n");
    gateway.reload();
    assertThat(ask(ALICE, READ).number("return_code")).isZero();
  }

  @Test
  void drainingFinishesAnOpenRequestAndTakesNoNewOne() throws Exception {
    CountDownLatch held = new CountDownLatch(1);
    controller.script =
        request -> {
          held.await();
          return controller.reply(request, TestSite.returnCode(0));
        };
    Socket open = begin(site.signed(ALICE, NEW, CHANGE).encode());
    await(() -> controller.received.size() == 1);

    gateway.stop(Duration.ofMillis(50));
    gateway.awaitEnd();
    assertThatThrownBy(this::connect).isInstanceOf(ConnectException.class);
    held.countDown();

    assertThat(TestSite.decode(finish(open)).body().number("return_code")).isZero();
  }

  @Test
  void metricsAndHealthTellOfRequestsAndOfTheController() throws Exception {
    restart(settings(directory, 0, Limits.DEFAULT));
    URI base = URI.create("http://127.0.0.1:" + gateway.metricsPort().orElseThrow());
    send(site.signed(0, NEW, "MESSAGE_NODE_REGISTRATION_STATUS", new byte[0]));

    assertThat(base.resolve("/metrics").toURL().openStream())
        .asString(UTF_8)
        .contains(
            "slurm_compat_refusals_total{client_release=\"24.11\"} 1.0",
            "slurm_compat_controller_up 1.0");
    assertThat(base.resolve("/health").toURL().openStream()).hasContent("ok");

    controller.close();
    gateway.reload();
    await(() -> status().problem() != null);
    assertThatThrownBy(() -> base.resolve("/health").toURL().openStream())
        .hasMessageContaining("503");
  }

  @Test
  void theManualListsExactlyTheMetricsThatAreServed() throws Exception {
    restart(settings(directory, 0, Limits.DEFAULT));
    send(site.signed(ALICE, NEW, READ));
    URI metrics =
        URI.create("http://127.0.0.1:" + gateway.metricsPort().orElseThrow() + "/metrics");
    String page = Files.readString(Path.of(System.getProperty("project.root"), "docs/gateway.md"));
    String table = page.substring(page.indexOf("| Metric |"));

    try (InputStream served = metrics.toURL().openStream()) {
      assertThat(all("`(\\w+)`", String.join(" ", all("(?m)^\\| (.*?) \\|", table))))
          .isNotEmpty()
          .hasSameElementsAs(
              all("# TYPE slurm_compat_(\\w+)", new String(served.readAllBytes(), UTF_8)));
    }
  }

  private static List<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1)).toList();
  }

  @Test
  void aSiteWithTlsOrASwitchPluginIsTold() throws Exception {
    site.configure(
        controller.port(),
        "SlurmctldHost=ctl",
        "TLSType=tls/s2n",
        "SwitchType=switch/hpe_slingshot");

    assertThat(Site.load(new SiteFiles(site.conf, site.keyFile, null)).unsupported())
        .satisfiesExactly(
            tls -> assertThat(tls).contains("TLS"),
            fabric -> assertThat(fabric).contains("SwitchType"));
  }

  @Test
  void aWrongKeyIsNotMistakenForAControllerThatIsDown() throws Exception {
    Files.writeString(site.keyFile, "a key that the controller does not have");
    gateway.reload();

    await(() -> String.valueOf(status().problem()).contains("is the key the cluster's"));
  }
}
