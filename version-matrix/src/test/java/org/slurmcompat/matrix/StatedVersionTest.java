package org.slurmcompat.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatedVersionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          24.11                                   | 24.11
          24.5                                    | 24.05
          v25.05.1                                | 25.05.1
          slurm 23.02.7                           | 23.02.7
          slurm-wlm 22.05.8                       | 22.05.8
          22.05.8-4+deb12u3                       | 22.05.8
          1:21.08.5-2ubuntu1                      | 21.08.5
          20.11.7+really20.11.4-2+deb11u1         | 20.11.4
          slurm-smd-client_24.11.5-1_amd64.deb    | 24.11.5
          slurm-23.11.10-1.el8.x86_64.rpm         | 23.11.10
          slurm-ohpc-22.05.11-150500.2.1.ohpc.3.1 | 22.05.11
          slurm_23_02-23.02.7-150300.7.17.1       | 23.02.7
          slurm_23_02                             | 23.02
          slurm-20-02-5-1                         | 20.02.5
          slurm@23-11-1-1                         | 23.11.1
          slurm@19.05.3-2                         | 19.05.3
          /nix/store/0a12x-slurm-23.11.7.1        | 23.11.7
          25.11.0-0rc1                            | 25.11.0
          libslurm38                              | 22.05
          libslurm.so.42.0.0                      | 24.11
          10240                                   | 23.11
          0x2d00                                  | 26.05
          protocol_version 10240 not supported    | 23.11
          """)
  void readsEachSpelling(String text, String version) {
    assertThat(StatedVersion.parse(text)).hasToString(version);
  }

  @ParameterizedTest
  @ValueSource(strings = {"18.08.9", "27.05", "22.06", "8448", "libslurm.so.29", "latest", ""})
  void refusesWhatIsNoKnownRelease(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> StatedVersion.parse(text))
        .withMessageContaining("Slurm");
  }
}
