package org.slurmcompat.it.fuzz;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A short, repeatable stand-in for fuzzing: the seeds with a few bytes changed. */
class DamagedElfTest {
  @ParameterizedTest
  @ValueSource(strings = {"Elf", "Dwarf"})
  void randomDamageIsReadOrRefused(String name) throws Exception {
    Target target = Target.named(name);
    List<byte[]> seeds = target.seeds();
    Random random = new Random(1);
    for (int round = 0; round < 1500; round++) {
      byte[] input = seeds.get(round % seeds.size()).clone();
      for (int i = random.nextInt(4); i >= 0; i--) {
        input[random.nextInt(input.length)] = (byte) random.nextInt();
      }
      assertThatCode(() -> target.run(input)).as("round " + round).doesNotThrowAnyException();
    }
  }
}
