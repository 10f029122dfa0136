package org.slurmcompat.matrix.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;

/** A client's file keeps what its commands read, and gives the reason for all else. */
class ClientKeysTest {
  private static final HostPort GATEWAY = HostPort.parse(HostPort.DEFAULT_GATEWAY);
  private static final Path EVERY_SETTING =
      Path.of(System.getProperty("project.root"), "fixtures/clients/every-setting.conf");
  private static final Collection<Row> ALL_KEYS =
      NameTable.load(Vocabulary.class, "keys.table", UnaryOperator.identity()).rows();

  @TempDir Path directory;

  @Test
  void everyKeyIsClassifiedForReleasesThatHaveIt() {
    assertThat(ClientReads.KEYS.rows().stream().map(Row::name).filter(name -> !name.contains("=")))
        .containsExactlyElementsOf(ALL_KEYS.stream().map(Row::name).toList());
    assertThat(ClientReads.KEYS.rows())
        .allSatisfy(
            row ->
                assertThat(row.works())
                    .as(row.name())
                    .isSubsetOf(Vocabulary.key(row.name().split("=", 2)[0]).orElseThrow().works()));
  }

  /** The live test gives that site's file to real clients. */
  @Test
  void theSampleSiteHasAllThatCommandsGet() throws IOException {
    SlurmConf conf = SlurmConf.read(EVERY_SETTING);
    assertThat(ClientReads.KEYS.rows())
        .filteredOn(row -> !row.works().isEmpty() && row.advice().isEmpty())
        .extracting(Row::name)
        .allMatch(name -> holds(conf, name));
  }

  @ParameterizedTest
  @EnumSource
  void whatCommandsReadIsKeptAndAccepted(Release release) throws IOException {
    String text = ClientConfig.of(SiteConfig.load(EVERY_SETTING), release, GATEWAY).slurmConf();
    SlurmConf client = ConfFiles.read(directory, text);

    assertThat(ConfCheck.check(client, release).findings()).isEmpty();
    assertThat(ClientReads.KEYS.rows())
        .filteredOn(row -> row.worksIn(release) && row.advice().isEmpty())
        .extracting(Row::name)
        .filteredOn(name -> !holds(client, name) && !name.startsWith("NodeName."))
        .allSatisfy(
            name -> {
              // Each of these has a reason in the sample's other lines, or no flag left.
              assertThat(name)
                  .isIn(
                      "AccountingStorageLoc",
                      "CliFilterPlugins",
                      "CpuFreqDef",
                      "FederationParameters");
              assertThat(reasonsIn(text).keySet()).anyMatch(told -> told.startsWith(name));
            });
  }

  @ParameterizedTest
  @EnumSource
  void everyOtherKeyIsLeftOutWithItsReasonAndWithoutItsValue(Release release) throws IOException {
    ClientReads reads = new ClientReads(release);
    for (Row key : ALL_KEYS) {
      Row use = ClientReads.KEYS.find(key.name()).orElseThrow();
      if (key.name().contains(".") || (use.worksIn(release) && use.advice().isEmpty())) {
        continue;
      }
      String reason =
          !key.worksIn(release)
              ? "Slurm %s does not have it".formatted(release)
              : use.worksIn(release)
                  ? use.advice()
                  : "no command of Slurm %s uses it".formatted(release);
      ConfWriter out = new ConfWriter(release);
      Selection selection = new Selection(ConfFiles.read(directory, key.name() + "=secret"), reads);
      selection.writeSettings(out);
      selection.writeReasons(out);
      assertThat(out.text()).isEqualTo("# Left out, as %s:\n#   %s\n", reason, key.name());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          26.05 | TaskPlugin=cgroup TaskPluginParam=Cores,OOMKillStep   | TaskPluginParam=OOMKillStep
          24.11 | HashPlugin=hash/sha3                                  | HashPlugin=hash/sha3
          24.11 | AccountingStorageEnforce=limits,wckeys                | AccountingStorageEnforce=wckeys
          19.05 | SchedulerParameters=bf_continue,default_gbytes        | SchedulerParameters=default_gbytes
          22.05 | FairShareDampeningFactor=3                            | FairShareDampeningFactor=3
          22.05 | KeepAliveTime=30                                      | CommunicationParameters=keepalivetime=30
          21.08 | CommunicationParameters=keepalivetime=30              | KeepAliveTime=30
          21.08 | SbcastParameters=DestDir=/x                           | BcastParameters=DestDir=/x
          22.05 | SelectTypeParameters=CR_Core_Memory                   | SelectType=select/cons_tres
          22.05 | MaxNodeCount=50                                       | SelectType=select/cons_tres
          20.11 | ProctrackType=cgroup                                  | ProctrackType=proctrack/cgroup
          22.05 | DefaultStorageType=accounting_storage/slurmdbd        | AccountingStoragePort=6827
          20.02 | AccountingStorageType=accounting_storage/filetxt AccountingStorageLoc=/a | AccountingStorageLoc=/a
          """)
  void aSettingReachesTheClientInItsOwnWords(String release, String site, String line)
      throws IOException {
    assertThat(render(site, release).lines()).contains(line);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          26.05 | TaskPlugin=affinity TaskPluginParam=OOMKillStep         | TaskPluginParam=OOMKillStep | only with task/cgroup
          24.05 | TaskPlugin=cgroup TaskPluginParam=OOMKillStep           | TaskPluginParam             | no command of Slurm 24.05
          26.05 | TaskPluginParam=SlurmdSpecOverride                      | TaskPluginParam=SlurmdSpecOverride | no command of Slurm 26.05
          21.08 | LaunchParameters=enable_nss_slurm,disable_send_gids     | LaunchParameters=enable_nss_slurm | beside disable_send_gids
          22.05 | SelectType=select/linear MaxNodeCount=9                 | MaxNodeCount                | only with select/cons_tres
          24.05 | SelectType=select/linear TopologyPlugin=topology/tree   | SelectType=select/linear    | beside a topology
          20.11 | CpuFreqDef=SchedUtil                                    | CpuFreqDef=SchedUtil        | Slurm 20.11 does not have it
          24.11 | JobCompType=jobcomp/mysql JobCompLoc=db                 | JobCompLoc                  | database login
          24.11 | CliFilterPlugins=cli_filter/ours                        | CliFilterPlugins=cli_filter/ours | does not come with any release
          24.11 | NextYearsKey=1                                          | NextYearsKey                | no release that compat knows
          """)
  void aSettingThatCannotReachTheClientHasItsReason(
      String release, String site, String name, String reason) throws IOException {
    String text = render(site, release);

    assertThat(reasonsIn(text).get(name)).contains(reason);
    assertThat(holds(ConfFiles.read(directory, text), name)).isFalse();
  }

  /** The reason that the comments of a client's file give for each name. */
  static Map<String, String> reasonsIn(String text) {
    Map<String, String> reasons = new HashMap<>();
    String heading = "";
    for (String line : text.lines().toList()) {
      if (line.startsWith("#   ")) {
        for (String name : line.substring(4).split(" ", -1)) {
          reasons.put(name, heading);
        }
      } else {
        heading = line;
      }
    }
    return reasons;
  }

  /** Whether a file has a key, a {@code Key=flag} or a {@code NodeName.Attribute}. */
  private static boolean holds(SlurmConf conf, String name) {
    List<String> parts = List.of(name.split("[=.]", 2));
    return conf.all(parts.get(0)).stream()
        .anyMatch(
            entry ->
                parts.size() == 1
                    || entry.attribute(parts.get(1)).isPresent()
                    || entry.items().stream()
                        .anyMatch(item -> ClientReads.flag(entry.key(), item).equals(name)));
  }

  private String render(String site, String release) throws IOException {
    return ClientConfig.of(
            ConfFiles.site(directory, site.replace(' ', '\n')), Release.parse(release), GATEWAY)
        .slurmConf();
  }
}
