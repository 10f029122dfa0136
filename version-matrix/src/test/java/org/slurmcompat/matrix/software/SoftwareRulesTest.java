package org.slurmcompat.matrix.software;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.rules.Finding;

class SoftwareRulesTest {
  @ParameterizedTest
  @CsvSource({
    "libslurm.so.38, 24.11, ERROR",
    "libslurm.so.29, 19.05, ERROR",
    "libslurmdb.so.33, 19.05, ERROR",
    "libslurm.so.42, 24.11, fine",
    "libslurmfull.so, 24.11, WARNING",
    "libpmi2.so.0, 26.05, fine"
  })
  void sonames(String library, String target, String expected) {
    assertThat(of(Libraries.needs("f", library, Release.parse(target)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "libslurm.so.29, libslurm.so.30, ERROR",
    "libslurm.so.38.0.0, libslurm.so.38, fine",
    "libslurm.so, libslurm.so.38, fine"
  })
  void aliases(String name, String soname, String expected) {
    assertThat(of(Libraries.alias("f", name, soname))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "slurm_submit_batch_job, 23.02, ERROR",
    "slurm_submit_batch_job, 22.05, WARNING",
    "slurm_submit_batch_job, 20.02, fine",
    "slurm_load_jobs slurm_init, 23.02, fine",
    "slurm_hostlist_create slurm_init_job_desc_msg, 23.02, fine"
  })
  void initialisation(String imports, String target, String expected) {
    assertThat(of(Libraries.init("f", List.of(imports.split(" ")), Release.parse(target))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "spank, 21.08.5, 23.02.5, ERROR",
    "spank, 23.02.1, 23.02.5, fine",
    "spank, 24.11.5, 20.11.4, fine",
    "spank, 22.05.8, 21.08.8, WARNING",
    "job_submit/site, 23.02.1, 23.02.5, ERROR",
    "job_submit/site, 23.02.5, 23.02.5, fine",
    "job_submit/site, 23.02.5, 23.02, WARNING",
    "job_submit/site, 20.02.5, 20.11, ERROR"
  })
  void stamps(String type, String built, String target, String expected) {
    PluginStamp stamp = PluginStamp.of(type, SlurmVersion.parse(built));
    assertThat(stamp).hasToString(built);
    assertThat(of(stamp.check("f", StatedVersion.parse(target)))).isEqualTo(expected);
  }

  @Test
  void aStampHasOneByteForEachPart() {
    assertThat(new PluginStamp("spank", 0x150805)).hasToString("21.08.5");
  }

  @ParameterizedTest
  @CsvSource({
    "1.2.5, 21.08, fine",
    "1.2.5, 22.05, ERROR",
    "4.2.2, 19.05, ERROR",
    "4.2.2, 20.11, WARNING",
    "5.0.1, 23.02.1, WARNING",
    "5.0.1, 23.02.2, fine",
    "6.0.0, 24.11, ERROR",
    "6.0.0, 25.05.1, ERROR",
    "6.0.0, 25.05.2, fine",
    "2.2.5, 25.05.3, ERROR",
    "2.2.5, 25.05.4, fine"
  })
  void pmix(String version, String slurm, String expected) {
    assertThat(of(Components.pmix("f", Version.parse(version), StatedVersion.parse(slurm))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "1.1.3, 22.05, fine",
    "1.1.3, 23.02, ERROR",
    "1.1.1, 21.08, WARNING",
    "1.1.5, 25.05, WARNING",
    "1.1.5, 25.11, ERROR",
    "1.2.0, 26.05, fine"
  })
  void drmaa(String version, String slurm, String expected) {
    assertThat(of(Components.drmaa("f", Version.parse(version), Release.parse(slurm))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"0.4.3, ERROR", "munge-0.5.15 (2022-06-22), WARNING", "0.5.18, fine"})
  void munge(String version, String expected) {
    assertThat(of(Components.munge("f", Version.parse(version)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "GE 6.2u4, 6.2u5, ERROR",
    "SGE 8.1.9, 8.1.9+dfsg-10, fine",
    "gridengine 0x10003001, 8.1.9, fine",
    "UGE 8.6.3, 6.2u6, ERROR",
    "torque-4.2.10, 6.1.2, fine",
    "Version: 6.1.2, 2.5.13, ERROR",
    "pbs_version = 20.0.1, 22.05.11, WARNING",
    "openpbs-23.06.06, 22.05.11, fine"
  })
  void otherSchedulers(String client, String server, String expected) {
    assertThat(of(Scheduler.namedIn(client).orElseThrow().check("c", client, server)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"GRIDENGINE, 8.6.3, 8.7.0", "TORQUE, 3.0.6, 6.1.2", "OPENPBS, 2022.1.1, 20.0.1"})
  void anUnknownProtocolIsNoVerdict(Scheduler scheduler, String client, String server) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> scheduler.check("c", client, server))
        .withMessageContaining("not known");
  }

  private static String of(Optional<Finding> finding) {
    return finding.map(found -> found.severity().name()).orElse("fine");
  }
}
