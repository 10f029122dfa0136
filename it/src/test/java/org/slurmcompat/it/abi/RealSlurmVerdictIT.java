package org.slurmcompat.it.abi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.DebianPackages;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Spec;

/**
 * Builds a SPANK plugin and libslurm programs against each installation, and tries them on each
 * cluster. What works there must be what {@code compat check --target} lets pass.
 */
class RealSlurmVerdictIT {
  private static final String PLUGIN =
      """
      #include <stdio.h>
      #include <slurm/spank.h>
      SPANK_PLUGIN(probe, 1)
      int CALL(spank_t);
      int slurm_spank_init(spank_t spank, int count, char **words) { CALL(spank); puts("works"); return 0; }
      """;

  /** It has its own _start, because the usual one ties it to this machine's C library. */
  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #include <slurm/slurm.h>
      #ifdef __x86_64__
      __attribute__((force_align_arg_pointer))
      #endif
      void _start(void) {
        partition_info_msg_t *list;
      #if INIT && SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM(20, 11, 0)
        slurm_init(NULL);
      #endif
        if (slurm_load_partitions(0, &list, 0) == 0 && list->record_count > 0) puts("works");
        exit(0);
      }
      """;

  private static final String TRY_ALL =
      """
      cd /lab/verdicts
      work=$(mktemp -d)
      sed "/^PlugStackConfig=/d; \\$a PlugStackConfig=$work/plugstack.conf" $SLURM_CONF >$work/slurm.conf
      for plugin in */probe*.so; do
        echo "required $PWD/$plugin" >$work/plugstack.conf
        SLURM_CONF=$work/slurm.conf sbatch --test-only --wrap true >$work/out 2>&1 &&
          grep -q works $work/out && echo $plugin
      done
      for program in */list*; do
        [[ $(LD_LIBRARY_PATH=%s/lib ./$program 2>/dev/null) == works ]] && echo $program
      done
      rm -r $work
      """;

  private static Workshop shop;
  private static List<String> built;

  static List<Installation> installations() {
    return Installation.all();
  }

  @BeforeAll
  static void buildAgainstEachInstallation(@TempDir Path directory) throws Exception {
    shop = new Workshop(directory);
    shop.write("probe.c", PLUGIN);
    shop.write("list.c", PROGRAM);
    for (Installation slurm : installations()) {
      Path prefix = slurm.prefix();
      Path library = prefix.resolve("lib/libslurm.so");
      if (slurm.isDebian()) {
        DebianPackages packages = DebianPackages.of(slurm.suite());
        prefix = packages.root().resolve("usr");
        library = packages.library("libslurm.so");
      }
      shop.sh(
          """
          out=verdicts/%s headers=-I%s/include link='-nostartfiles -Wl,--allow-shlib-undefined %s'
          lib $out/probe.so $headers -DCALL=spank_remote <probe.c
          lib $out/probe-later.so $headers -DCALL=spank_has_user_init <probe.c
          lib $out/probe-never.so $headers -DCALL=spank_never <probe.c
          program $out/list $headers $link -DINIT=1 <list.c
          program $out/list-without-init $headers $link -DINIT=0 <list.c
          """
              .formatted(slurm, prefix, library));
    }
    built = shop.sh("cd verdicts; ls */*").lines().toList();
  }

  @ParameterizedTest
  @MethodSource("installations")
  void whatPassesTheCheckIsWhatWorks(Installation slurm) throws Exception {
    Cluster cluster = Lab.shared(slurm, Spec.DEFAULT);
    shop.sh("cp -r verdicts %1$s; chmod -R a+rX %1$s/verdicts".formatted(cluster.directory()));
    List<String> working =
        cluster.own().run(ALICE, TRY_ALL.formatted(slurm.prefix())).out().lines().toList();

    List<String> failed =
        shop.check("check --target " + slurm + " ./verdicts").errors().stream()
            .map(finding -> finding.substring(finding.indexOf('/') + 1))
            .toList();

    assertThat(working).contains(slurm + "/probe.so", slurm + "/list");
    assertThat(built.stream().filter(file -> !failed.contains(file)))
        .containsExactlyInAnyOrderElementsOf(working);
  }
}
