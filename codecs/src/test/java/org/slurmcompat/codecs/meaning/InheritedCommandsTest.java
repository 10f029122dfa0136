package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.matrix.Release;

class InheritedCommandsTest {
  private static List<String> inJob(String commands, String... entries) {
    Variables variables = new Variables(List.of(entries));
    InheritedCommands.intercept(variables, commands, Release.V22_05);
    return variables.entries();
  }

  @ParameterizedTest
  @CsvSource({
    "/opt/new/bin:/usr/bin, /compat:/opt/new/bin:/usr/bin",
    "/compat:/opt/new/bin::/usr/bin, /compat:/opt/new/bin::/usr/bin",
    "/opt/new/bin:/compat:/usr/bin, /compat:/opt/new/bin:/usr/bin"
  })
  void aJobFindsOurCommandsFirstAndOnce(String submitted, String expected) {
    assertThat(inJob("/compat", "PATH=" + submitted))
        .containsExactly("PATH=" + expected, "COMPAT_CLUSTER_RELEASE=22.05");
  }

  @Test
  void aJobThatInheritsNoCommandsIsLeftAlone() {
    assertThat(inJob("/compat", "PATH=/usr/local/bin:/usr/bin:/bin"))
        .containsExactly("PATH=/usr/local/bin:/usr/bin:/bin");
    assertThat(inJob("/compat", "SLURM_EXPORT_ENV=NONE")).containsExactly("SLURM_EXPORT_ENV=NONE");
    assertThat(inJob(null, "PATH=/opt/new/bin")).containsExactly("PATH=/opt/new/bin");
  }
}
