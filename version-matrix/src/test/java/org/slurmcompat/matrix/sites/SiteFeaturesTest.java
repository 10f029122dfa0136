package org.slurmcompat.matrix.sites;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

class SiteFeaturesTest {
  @TempDir Path directory;

  private SlurmConf conf(String lines) throws IOException {
    return SlurmConf.read(
        Files.writeString(
            directory.resolve("slurm.conf"), "ClusterName=c\n" + lines.replace(' ', '\n')));
  }

  @Test
  void theManualHasTheTable() throws IOException {
    assertThat(Files.readString(Path.of(System.getProperty("project.root"), "docs/sites.md")))
        .withFailMessage("replace the table in docs/sites.md with: bin/compat matrix --sites")
        .contains("\n\n" + SiteFeatures.markdown() + "\n");
  }

  @ParameterizedTest
  @CsvSource({
    "TLSType=tls/s2n, TLS",
    "tlstype=S2N, TLS",
    "SwitchType=switch/hpe_slingshot, Switch plugins",
    "SwitchType=nvidia_imex, Switch plugins",
    "AuthType=auth/none, auth/none"
  })
  void bothGatewaysAndTheCheckTellTheSame(String line, String feature) throws IOException {
    SlurmConf conf = conf(line);

    assertThat(SiteFeatures.check(conf, List.of()))
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.severity()).isEqualTo(Severity.WARNING);
              assertThat(finding.line()).hasValue(2);
              assertThat(finding.message()).startsWith(feature);
              assertThat(SiteFeatures.refusals(conf, true)).containsExactly(finding.message());
              assertThat(SiteFeatures.refusals(conf, false)).containsExactly(finding.message());
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "TLSType=tls/none SwitchType=None",
        "SwitchType=switch/none",
        "AuthType=auth/slurm AuthAltTypes=auth/jwt,auth/munge",
        "FederationParameters=fed_display"
      })
  void aSiteThatIsServedHearsNothing(String lines) throws IOException {
    assertThat(SiteFeatures.check(conf(lines), List.of(Release.values()))).isEmpty();
  }

  @Test
  void whatOneGatewayServesConcernsOnlyTheOtherAndOnlyItsClients() throws IOException {
    SlurmConf conf = conf("AuthType=auth/slurm");

    assertThat(SiteFeatures.refusals(conf, true)).isEmpty();
    assertThat(SiteFeatures.refusals(conf, false))
        .singleElement()
        .asString()
        .contains("only MUNGE");
    assertThat(SiteFeatures.check(conf, List.of(Release.V23_11))).isEmpty();
    assertThat(SiteFeatures.check(conf, List.of(Release.V23_02)))
        .map(Finding::severity)
        .containsExactly(Severity.NOTE);
  }
}
