package org.slurmcompat.it.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Spec;

class MutatedScriptsIT {
  static List<Installation> installations() {
    return Installation.all();
  }

  @ParameterizedTest
  @MethodSource("installations")
  void theCheckPassesExactlyWhatSbatchTakes(Installation slurm) throws IOException {
    List<String> scripts = new ArrayList<>(new Mutator(1).scripts(60));
    scripts.add("#!/bin/sh\n#SBATCH --time=5 minutes\nhostname\n");

    Trial.Outcome outcome =
        Trial.run(Lab.shared(Installation.named("22.05"), Spec.DEFAULT), slurm, scripts);

    assertThat(outcome.misses()).isEmpty();
    assertThat(outcome.falseErrors()).isEmpty();
    assertThat(outcome.refused()).isBetween(10, 50);
  }
}
