package org.slurmcompat.gateway.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.matrix.conf.SiteConfig;

class SelectionTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "MaxMemPerCPU=500, true",
    "PartitionName=main Nodes=n1 maxmempercpu=500, true",
    "MaxMemPerCPU=0, false",
    "PartitionName=main Nodes=n1 MaxMemPerCPU=UNLIMITED, false",
    "DefMemPerCPU=500, false"
  })
  void aLimitOfMemoryAddsCpusWhereverItStands(String line, boolean addsCpus) throws IOException {
    Path conf =
        Files.writeString(
            directory.resolve("slurm.conf"), "ClusterName=lab\nSlurmctldHost=head\n" + line);
    assertThat(Selection.of(SiteConfig.load(conf)).addsCpusForMemory()).isEqualTo(addsCpus);
  }
}
