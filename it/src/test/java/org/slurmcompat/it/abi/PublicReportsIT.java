package org.slurmcompat.it.abi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Failures that users have reported in public, rebuilt as small ELF files. */
class PublicReportsIT {
  private Workshop shop;

  @BeforeEach
  void open(@TempDir Path directory) throws IOException {
    shop = new Workshop(directory.toRealPath());
  }

  /** https://issues.guix.gnu.org/44387 */
  @Test
  void guixSqueueIsAheadOfItsClusterAndItsLibraryCannotBeSwapped() throws Exception {
    build(
        """
        slurm cluster/libslurmfull.so 19.05.2
        S=$PWD/gnu/store/a1-slurm-20.02.5
        lib $S/lib/libslurmfull.so <<<'const char *slurm_conf_init(void) { return "20.02.5"; }'
        program $S/bin/squeue $S/lib/libslurmfull.so -Wl,-rpath,$S/lib <<<'void slurm_conf_init(void); int main(void) { slurm_conf_init(); }'
        ln -s $S profile
        """);

    Outcome check = shop.check("check --target 19.05.2 ./profile");
    Outcome swap =
        shop.check(
            "abi diff ./profile/lib/libslurmfull.so ./cluster/libslurmfull.so --used-by ./profile/bin/squeue");

    assertThat(check.field("window.client-newer profile/bin/squeue", "remedy")).contains("gateway");
    assertThat(swap.errors()).containsExactly("abi.function-removed slurm_conf_init");
  }

  /** https://github.com/NVIDIA/pyxis/issues/150 */
  @Test
  void pyxisWasStampedByAStrayHeader() throws Exception {
    build("plugin stray.so spank 0x150805; plugin right.so spank 0x170201");

    Outcome outcome = shop.check("check --target 23.02.5 ./stray.so ./right.so");

    assertThat(outcome.errors()).containsExactly("plugin.spank stray.so");
    assertThat(outcome.field("plugin.spank stray.so", "message")).contains("21.08.5");
    assertThat(outcome.field("plugin.spank stray.so", "remedy")).contains("spank.h of Slurm 23.02");
  }

  /** https://github.com/fgci-org/ansible-role-slurm/issues/69 */
  @Test
  void openMpiStillNeedsTheOldSonameAndALinkHidesIt() throws Exception {
    build(
        """
        slurm old/libslurm.so.29 15.08.13
        slurm site/libslurm.so.34 19.05.8
        lib site/libopen-rte.so old/libslurm.so.29 -Wl,-rpath,'$ORIGIN' <<<"$CALLS"
        program site/mpirun site/libopen-rte.so -Wl,-rpath,'$ORIGIN',-rpath-link,old <<<"$MAIN"
        """);
    Outcome before = shop.check("check --target 19.05 ./site");
    shop.sh("ln -s libslurm.so.34 site/libslurm.so.29");
    Outcome linked = shop.check("check --target 19.05 ./site");

    assertThat(before.errors())
        .containsExactly("library.soname site/libopen-rte.so", "library.soname site/mpirun");
    assertThat(before.field("library.soname site/mpirun", "chain"))
        .isEqualTo("site/mpirun > site/libopen-rte.so > libslurm.so.29");
    assertThat(linked.errors()).contains("library.alias site/mpirun").hasSize(3);
    assertThat(linked.field("library.alias site/libslurm.so.29", "remedy"))
        .contains("Remove the link");
  }

  /** https://github.com/natefoo/slurm-drmaa/issues/76 */
  @Test
  void aRebuiltDrmaaResolvesEverySymbolAndStillCrashes() throws Exception {
    build(
        """
        slurm libslurm.so.39 23.02.1
        lib old/libdrmaa.so.1 libslurm.so.39 -Wl,-rpath,$PWD <<<'int slurm_load_jobs(void);
          const char *name(void) { slurm_load_jobs(); return "DRMAA for Slurm 1.1.3"; }'
        lib new/libdrmaa.so.1 libslurm.so.39 -Wl,-rpath,$PWD <<<"$CALLS"'
          const char *name(void) { return "DRMAA for Slurm 1.1.4"; }'
        """);

    Outcome outcome = shop.check("check --target 23.02.1 ./old ./new");

    assertThat(outcome.errors())
        .containsExactly("library.init old/libdrmaa.so.1", "component.drmaa old/libdrmaa.so.1");
    assertThat(outcome.field("component.drmaa old/libdrmaa.so.1", "remedy")).contains("1.1.4");
  }

  /** https://github.com/PySlurm/pyslurm/issues/274 */
  @Test
  void aSlurmBumpLeavesPyslurmBehind() throws Exception {
    build(
        """
        slurm old/lib/slurm/libslurmfull.so 22.05.8
        slurm new/lib/slurm/libslurmfull.so 23.02.1
        lib old/python/pyslurm/job.so old/lib/slurm/libslurmfull.so <<<'int slurm_load_jobs(void); int jobs(void) { return slurm_load_jobs(); }'
        mkdir old/python/pyslurm-22.5.1.dist-info
        cp -r old/python new; cp -r new fixed
        mv fixed/python/pyslurm-{22.5.1,23.2.2}.dist-info
        """);
    String stale = "component.pyslurm python/pyslurm-22.5.1.dist-info";

    Outcome bump = shop.check("gate --from ./old --to ./new");

    assertThat(bump.errors()).containsExactly(stale);
    assertThat(bump.field(stale, "remedy")).contains("pyslurm 23.2.x");
    assertThat(shop.check("gate --from ./old --to ./fixed").errors()).isEmpty();
  }

  /** https://github.com/open-mpi/ompi/issues/13523 */
  @Test
  void openMpi5NeedsThePmixPluginAsTheDefault() throws Exception {
    build(
        """
        slurm site/slurm/libslurmfull.so 23.11.4
        lib site/libmpi.so.40 <<<'const char ompi_version_string[] = "5.0.3";'
        """);
    String check = "check --target 23.11.4 ./site";
    String finding = "component.openmpi-pmix site/libmpi.so.40";

    assertThat(shop.check(check).errors()).containsExactly(finding);
    build(
        """
        pmix site/slurm/mpi_pmix_v4.so 0x170b04 $PWD/site/lib; ln -s mpi_pmix_v4.so site/slurm/mpi_pmix.so
        lib site/lib/libpmix.so.2 <<<''; plugin site/slurm/auth_munge.so auth/munge 0x170b04
        """);
    assertThat(shop.check(check).warnings()).containsExactly(finding);
    assertThat(shop.check(check).field(finding, "remedy")).contains("MpiDefault=pmix");
    shop.write("site/slurm.conf", "ClusterName=a\nSlurmctldHost=ctl\nMpiDefault=pmix\n");
    assertThat(shop.check(check).json().get("findings")).isEmpty();
  }

  private void build(String script) throws Exception {
    shop.sh(StandIns.FUNCTIONS + script);
  }
}
