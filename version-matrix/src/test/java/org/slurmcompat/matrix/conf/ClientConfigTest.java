package org.slurmcompat.matrix.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;

class ClientConfigTest {
  private static final HostPort GATEWAY = HostPort.parse(HostPort.DEFAULT_GATEWAY);

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void keepsWhatCommandsReadAndDialsOnlyTheGateway(Release release) throws IOException {
    ClientConfig config = ClientConfig.of(SiteConfig.load(ConfFiles.SAMPLE), release, GATEWAY);
    Path file = config.writeInto(directory);
    assertThat(ClientConfig.wrote(file)).isTrue();
    assertThat(SiteConfig.load(file).controllersToTry())
        .extracting(Controller::endpoint)
        .containsOnly(GATEWAY)
        // The site has a backup, which only a second line makes older commands wait for.
        .hasSize(release.isBefore(Release.V23_02) ? 2 : 1);
    assertThat(config.slurmConf().lines())
        .contains(
            "ClusterName=tern",
            "GresTypes=gpu,fpga",
            "MaxArraySize=50001",
            "PriorityWeightTRES=CPU=100,GRES/gpu=400",
            "SelectType=select/" + (release.isBefore(Release.V23_11) ? "cons_res" : "cons_tres"),
            "PreemptMode=" + (release.isBefore(Release.V22_05) ? "REQUEUE" : "REQUEUE,WITHIN"));
    assertThat(config.slurmConf()).doesNotContain("PluginDir=", "not-for-clients", "Plugstack=");
  }

  @Test
  void anOlderClientGetsNoNewerWords() throws IOException {
    String site = "HashPlugin=hash/sha3\nBcastParameters=DestDir=/x\nMpiDefault=pmix_v5\n";
    assertThat(render(site + "SelectTypeParameters=CR_Core,LL_SHARED_GRES", Release.V20_11))
        .doesNotContain("HashPlugin=")
        .contains("SbcastParameters=DestDir=/x", "MpiDefault=pmix\n", "Parameters=CR_Core\n");
  }

  @Test
  void aPreemptTypeGoesWithItsLastMode() throws IOException {
    assertThat(render("PreemptType=preempt/qos\nPreemptMode=CHECKPOINT,GANG", Release.V24_11))
        .doesNotContain("\nPreemptType")
        .contains("PreemptMode=GANG\n");
  }

  @Test
  void linearNeverStandsBesideATree() throws IOException {
    assertThat(render("SelectType=select/linear\nTopologyPlugin=topology/tree", Release.V24_05))
        .contains("select/cons_tres", "topology/tree");
  }

  @Test
  void valuesSurviveBeingWritten() throws IOException {
    SiteConfig site = ConfFiles.site(directory, "SrunProlog=\"/a b\\#c\\\\\"");
    Path file = ClientConfig.of(site, Release.V24_11, GATEWAY).writeInto(directory);
    assertThat(SlurmConf.read(file).value("SrunProlog")).hasValue("/a b#c\\");
  }

  @Test
  void aClientWithoutTheSitesAuthenticationUsesAnAlternativeOrIsRefused() throws IOException {
    String site = "AuthType=auth/slurm\nCredType=cred/slurm\n";
    assertThat(render(site, Release.V23_11)).contains("auth/slurm", "cred/slurm");
    assertThat(render(site + "AuthAltTypes=auth/jwt,auth/munge", Release.V22_05))
        .contains("AuthType=auth/munge")
        .doesNotContain("\nCredType");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> render(site, Release.V22_05))
        .withMessageContaining("22.05 cannot use AuthType=auth/slurm");
  }

  @Test
  void anIpv6GatewayNeedsAReleaseWithIpv6() throws IOException {
    SiteConfig site = ConfFiles.site(directory, "");
    HostPort gateway = HostPort.parse("[::1]:7000");
    assertThat(ClientConfig.of(site, Release.V20_11, gateway).slurmConf())
        .contains("SlurmctldHost=head(::1)", "EnableIPv6");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ClientConfig.of(site, Release.V20_02, gateway))
        .withMessageContaining("no IPv6");
  }

  private String render(String lines, Release release) throws IOException {
    return ClientConfig.of(ConfFiles.site(directory, lines), release, GATEWAY).slurmConf();
  }

  @Test
  void aBareSallocStillGetsTheSitesShellOnANode() throws IOException {
    String site = "SallocDefaultCommand=\"/usr/bin/srun -n1 --pty $SHELL\"";
    assertThat(render(site, Release.V26_05))
        .contains(
            "\nLaunchParameters=use_interactive_step\n",
            "\nInteractiveStepOptions=\"-n1 --pty $SHELL\"\n")
        .doesNotContain("SallocDefaultCommand");
    assertThat(render(site, Release.V20_02)).contains(site).doesNotContain("interactive");
  }

  @Test
  void anyOtherDefaultCommandIsNamedAsLeftOut() throws IOException {
    assertThat(render("SallocDefaultCommand=\"xterm -e srun bash\"", Release.V26_05))
        .containsPattern("\n# +SallocDefaultCommand")
        .doesNotContain("use_interactive_step");
  }
}
