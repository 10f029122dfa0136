package org.slurmcompat.it.misconf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.it.lab.Installation;

class MisconfIT {
  private static final long SEED = 1;
  private static final int MUTANTS = 8;

  static List<Installation> releases() {
    return Installation.DEBIAN;
  }

  @ParameterizedTest
  @MethodSource("releases")
  void theCheckPassesWhatTheDaemonsAccept(Installation slurm) {
    List<Trial> trials =
        Misconf.run(slurm, SEED, "sample", mutator -> mutator.draw(MUTANTS), System.out::println);

    assertThat(trials.stream().flatMap(trial -> trial.disagreement().stream())).isEmpty();
    assertThat(trials).map(Trial::accepted).contains(true, false);
  }
}
