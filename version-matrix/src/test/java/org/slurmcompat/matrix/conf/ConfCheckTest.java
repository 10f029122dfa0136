package org.slurmcompat.matrix.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Verdict;

class ConfCheckTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HashPlugin=hash/k12              | 23.11 | ERROR conf.key-new          | ERROR conf.key-new
          hashplugin=hash/k12              | 24.05 | ''                          | ''
          ChosLoc=/x                       | 20.11 | ERROR conf.key-removed      | ERROR conf.key-removed
          SlurmctlPort=1                   | 24.11 | ERROR conf.key-unknown      | ERROR conf.key-unknown
          FastSchedule=1                   | 20.11 | WARNING conf.obsolete       | WARNING conf.obsolete
          FastSchedule=2                   | 20.11 | ERROR conf.controller       | WARNING conf.obsolete
          SelectType=select/cons_res       | 23.11 | ERROR conf.plugin           | ERROR conf.plugin
          SchedulerType=sched/hold         | 22.05 | ERROR conf.plugin           | ''
          JobSubmitPlugins=lua,site        | 22.05 | WARNING conf.plugin-foreign | ''
          PrologFlags=Alloc,RunInJob       | 23.11 | ERROR conf.flag             | ERROR conf.flag
          NodeName=n1 Topology=t           | 24.11 | ERROR conf.key-new          | ERROR conf.key-new
          CheckpointType=checkpoint/blcr   | 20.02 | ERROR conf.checkpoint       | WARNING conf.obsolete
          CheckpointType=checkpoint/none   | 20.02 | WARNING conf.obsolete       | WARNING conf.obsolete
          CheckpointType=checkpoint/none   | 21.08 | ERROR conf.key-removed      | ERROR conf.key-removed
          MpiDefault=pmix_v4               | 24.11 | ''                          | ''
          """)
  void judgesALine(String line, String release, String everything, String commands)
      throws IOException {
    SlurmConf conf = ConfFiles.site(directory, line).conf();
    assertThat(summary(ConfCheck.check(conf, Release.parse(release)))).isEqualTo(everything);
    assertThat(summary(ConfCheck.forCommands(conf, Release.parse(release)))).isEqualTo(commands);
  }

  @Test
  void linearAndTreeClashFrom2405() throws IOException {
    SlurmConf conf =
        ConfFiles.site(directory, "SelectType=select/linear\nTopologyPlugin=topology/tree").conf();
    assertThat(summary(ConfCheck.check(conf, Release.V23_11))).isEmpty();
    assertThat(summary(ConfCheck.check(conf, Release.V24_05))).isEqualTo("ERROR conf.linear-tree");
  }

  @Test
  void namesTheIncludedFileAndItsLine() throws IOException {
    Path part = Files.writeString(directory.resolve("part.conf"), "# é\r\n\r\nLayouts=x\r\n");
    Finding finding =
        ConfCheck.check(ConfFiles.site(directory, "Include part.conf\r\n").conf(), Release.V22_05)
            .findings()
            .get(0);
    assertThat(finding.subject()).isEqualTo(part.toString());
    assertThat(finding.line()).hasValue(3);
    assertThat(finding.message()).isEqualTo("Layouts was removed in 20.11");
  }

  @Test
  void aSiteFilePassesItsOwnReleaseAndEveryClientFilePassesItsOwn() throws IOException {
    SiteConfig site = SiteConfig.load(ConfFiles.SAMPLE);
    assertThat(ConfCheck.check(site.conf(), Release.V22_05).findings()).isEmpty();
    for (Release release : Release.values()) {
      String text = ClientConfig.of(site, release, new HostPort("gw", 1)).slurmConf();
      assertThat(ConfCheck.check(ConfFiles.read(directory, text), release).findings()).isEmpty();
    }
  }

  private static String summary(Verdict verdict) {
    return verdict.findings().stream()
        .map(finding -> finding.severity() + " " + finding.rule().id())
        .collect(Collectors.joining(", "));
  }
}
