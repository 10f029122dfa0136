package org.slurmcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --client 24.05 --controller 24.11 --slurmd 23.02 --slurmdbd 25.05 | 0 | ''
          --controller 24.11 --slurmd 24.11 --slurmd 22.05                  | 1 | window.slurmd
          --controller 24.11 --slurmdbd 24.05                               | 1 | window.slurmdbd
          --client 23.02 --controller 24.11 --slurmdbd 25.05                | 1 | window.accounting-client
          --state 22.05 --controller 24.11                                  | 1 | window.state
          --state 24.11 --slurmdbd 24.05                                    | 1 | window.downgrade
          --client slurm@24-11-1-1 --target 22.05.8-4+deb12u1               | 1 | window.client-newer
          --client 23.11 --controller 24.11 --pyslurm 23.11.1               | 0 | ''
          --client 23.11 --controller 24.11 --spank 24.11.1                 | 1 | plugin.spank
          --plugin 24.11.1 --controller 24.11.5                             | 1 | plugin.version
          --pmix 6.0.0 --controller 24.11                                   | 1 | component.pmix
          --openmpi 4.1.4 --controller 20.11.2                              | 0 | component.openmpi-steps
          --munge 0.5.15                                                    | 0 | component.munge-key-leak
          --client openpbs-22.05.11 --server 23.06.06                       | 0 | ''
          """)
  void judgesVersions(String arguments, int exit, String rules) throws IOException {
    Outcome outcome = Outcome.of("check --format json " + arguments);
    assertThat(outcome.exit()).as(outcome.err()).isEqualTo(exit);
    assertThat(String.join(" ", outcome.json().findValuesAsText("rule"))).isEqualTo(rules);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --client 27.05 --controller 24.11                      | unknown Slurm release '27.05'
          --client latest --controller 24.11                     | holds no Slurm version
          --client 24.11                                         | nothing to compare
          --client 24.11 --slurmd 19.05                          | add --controller
          --pyslurm 24.11                                        | --controller
          --target 24.11                                         | nothing to check
          --target 24.11 /no/such/path                           | /no/such/path
          job.sh                                                 | --target
          --client slurm-22.05 --server openpbs-22.05            | different schedulers
          --scheduler torque --client 6.1 --server 6.1 --pmix 4  | nothing else
          --controller 24.11 --mpi-default pmix                  | --openmpi
          """)
  void givesNoVerdictWithoutGrounds(String arguments, String cause) {
    Outcome outcome = Outcome.of("check " + arguments);
    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(cause).hasLineCount(1);
  }
}
