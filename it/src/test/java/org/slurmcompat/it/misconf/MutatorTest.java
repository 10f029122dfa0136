package org.slurmcompat.it.misconf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ConfFile;

class MutatorTest {
  @Test
  void aSeedFixesTheMutantsAndTheyReachEveryFile() {
    List<Mutant> mutants = new Mutator(Release.V24_11, 7).draw(500);

    assertThat(mutants).isEqualTo(new Mutator(Release.V24_11, 7).draw(500));
    assertThat(mutants).isNotEqualTo(new Mutator(Release.V24_11, 8).draw(500));
    assertThat(mutants).map(Mutant::files).doesNotHaveDuplicates();
    assertThat(mutants.stream().map(Mutant::file).distinct()).hasSize(ConfFile.values().length);
  }
}
