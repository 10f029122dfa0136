package org.slurmcompat.it.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.slurmcompat.matrix.Release;

class ConfLineTest {
  @Test
  void isOnlyForReleasesThatKnowItsKeyAndItsValues() {
    assertThat(ConfLine.parse("PrologFlags=contain").isKnownTo(Release.V19_05)).isTrue();
    assertThat(ConfLine.parse("PrologFlags=contain,RunInJob").isKnownTo(Release.V22_05)).isFalse();
    assertThat(ConfLine.parse("AuthType=auth/slurm").isKnownTo(Release.V22_05)).isFalse();
    assertThat(ConfLine.parse("AuthType=auth/slurm").isKnownTo(Release.V24_11)).isTrue();
    assertThat(ConfLine.parse("ScronParameters=enable").isKnownTo(Release.V19_05)).isFalse();
  }

  @Test
  void needsAKeyOfSlurmConf() {
    assertThatThrownBy(() -> ConfLine.parse("PrologFlag=contain")).hasMessageContaining("key");
  }
}
