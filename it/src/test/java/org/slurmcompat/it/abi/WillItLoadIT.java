package org.slurmcompat.it.abi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Roots, and what Slurm and the loader would load in them. */
class WillItLoadIT {
  private static final String ROOT =
      """
      system root; L=root/usr/lib/slurm
      slurm root/usr/lib/libslurm.so.42 24.11.5; slurm $L/libslurmfull.so 24.11.5
      plugin $L/auth_munge.so auth/munge 0x180b05
      program root/usr/bin/sbatch $L/libslurmfull.so -Wl,-rpath,/usr/lib/slurm <<<"$CALLS $MAIN"
      printf 'ClusterName=a\\nSlurmctldHost=ctl\\n' >root/etc/slurm/slurm.conf
      """;

  private Workshop shop;

  @BeforeEach
  void buildRoot(@TempDir Path directory) throws Exception {
    shop = new Workshop(directory.toRealPath());
    build(ROOT);
  }

  @Test
  void inTheRootThatIsUpgradedSlurmIsReplacedAndItsUsersAreJudged() throws Exception {
    build("program root/opt/portal root/usr/lib/libslurm.so.42 <<<\"$CALLS $MAIN\"");

    Outcome kept = shop.check("check --target 25.11 ./root");
    Outcome upgraded = shop.check("check --target 25.11 --upgrade ./root");

    assertThat(kept.errors()).isEmpty();
    assertThat(kept.field("load.own-slurm root/opt/portal", "remedy")).contains("--upgrade");
    assertThat(upgraded.errors()).containsExactly("library.soname root/opt/portal");
    assertThat(upgraded.field("library.soname root/opt/portal", "remedy")).startsWith("Rebuild it");
    assertThat(shop.check("check --target 25.11 --upgrade ./root/opt/portal").errors())
        .isEqualTo(upgraded.errors());
    assertThat(shop.check("check --target 24.11 --upgrade --root ./root").json().get("findings"))
        .isEmpty();
  }

  @Test
  void aRootThatLacksALibraryFails() throws Exception {
    build(
        """
        lib gone/libgone.so.1 <<<''; lib root/usr/lib/libmid.so gone/libgone.so.1 <<<''
        program root/opt/tool root/usr/lib/libmid.so -Wl,-rpath-link,gone <<<'int main(void) {}'
        rm root/usr/lib/slurm/libslurmfull.so
        """);

    Outcome outcome = shop.check("check --target 24.11 ./root");

    assertThat(outcome.errors())
        .containsExactly(
            "load.library-missing root/opt/tool", "load.library-missing root/usr/bin/sbatch");
    assertThat(outcome.field("load.library-missing root/opt/tool", "chain"))
        .isEqualTo("root/opt/tool > /usr/lib/libmid.so > libgone.so.1");
    assertThat(outcome.field("load.library-missing root/usr/bin/sbatch", "message"))
        .contains("libslurmfull.so");
  }

  /** Each program runs or not, and the check must say which. */
  @Test
  void bindsSymbolsAndOriginsAsTheLoaderDoes() throws Exception {
    build(
        """
        F='int f(void) { return 0; }' CALL='int f(void); int run(void) { return f(); }'
        echo 'V1 { f; }; V2 { g; } V1;' >1.map; echo 'V1 { g; }; V2 { f; } V1;' >2.map
        for each in fine hidden local moved weak variable linked; do
          lib $each/libf.so -Wl,--version-script=1.map <<<"$F int g;"
          lib $each/libmid.so $each/libf.so -Wl,-rpath,'$ORIGIN' <<<"$CALL"
          program $each/tool $each/libmid.so -Wl,-rpath,'$ORIGIN' <<<"$MAIN"
        done
        lib hidden/libf.so -fvisibility=hidden -Wl,--version-script=1.map <<<"$F"
        echo 'V1 { local: *; };' >3.map; lib local/libf.so -Wl,--version-script=3.map <<<"$F"
        lib moved/libf.so -Wl,--version-script=2.map <<<"$F int g;"
        lib weak/libmid.so <<<'int f(void) __attribute__((weak)); int run(void) { return f ? 1 : 0; }'
        program variable/tool variable/libf.so -no-pie -Wl,-rpath,'$ORIGIN' <<<'extern int g; int main(void) { return g; }'
        lib variable/libf.so -Wl,--version-script=1.map <<<"$F"
        mkdir linked/deep; mv linked/libmid.so linked/deep; ln -s deep/libmid.so linked
        """);

    for (String each : List.of("fine", "hidden", "local", "moved", "weak", "variable", "linked")) {
      boolean runs = shop.run(each + "/tool").exit() == 0;
      assertThat(runs).as(each).isEqualTo(List.of("fine", "weak", "linked").contains(each));
      assertThat(shop.check("check --target 24.11 ./" + each + "/tool").errors())
          .as(each)
          .isEqualTo(runs ? List.of() : List.of("load.symbol-missing " + each + "/tool"));
    }
  }

  @Test
  void aSpankPluginIsAsBadAsItsLineSays() throws Exception {
    build(
        """
        plugin root/usr/lib/slurm/site.so spank 0x180b05 'void spank_gone(void); void slurm_spank_init(void) { spank_gone(); }'
        plugin root/opt/fine.so spank 0x180b05 'void slurm_init(void); int puts(const char *); void slurm_spank_init(void) { slurm_init(); puts(""); }'
        echo 'include /etc/slurm/plugstack.conf.d/*' >root/etc/slurm/plugstack.conf
        """);
    String broken = "load.symbol-missing root/usr/lib/slurm/site.so";
    String absent = "load.plugin-missing root/etc/slurm/plugstack.conf.d/site";
    String lines = "required /opt/fine.so\n%1$s site.so\n%1$s /opt/absent.so\n";

    shop.write("root/etc/slurm/plugstack.conf.d/site", lines.formatted("required"));
    Outcome required = shop.check("check --target 24.11 ./root");
    Outcome alone = shop.check("check --target 24.11 ./root/etc/slurm/plugstack.conf");
    shop.write("root/etc/slurm/plugstack.conf.d/site", lines.formatted("optional"));
    Outcome optional = shop.check("check --target 24.11 ./root");

    assertThat(required.errors()).containsExactly(absent, broken);
    assertThat(required.field(broken, "message")).isEqualTo("Slurm 24.11 has no spank_gone");
    assertThat(required.field(broken, "chain"))
        .startsWith("root/etc/slurm/plugstack.conf.d/site:2 (required) > ");
    assertThat(alone.errors())
        .containsExactlyInAnyOrder(absent, "load.symbol-missing /usr/lib/slurm/site.so");
    assertThat(optional.errors()).isEmpty();
    assertThat(optional.warnings()).containsExactly(absent, broken);
  }

  @Test
  void anOptionPassesWithThePluginThatAddsIt() throws Exception {
    build("plugin site.so spank 0x180b05 'const char *spank_options[] = {\"scratch-size\"};'");
    shop.write("job.sh", "#!/bin/sh\n#SBATCH --scratch-size=1\n");
    shop.write("typo.sh", "#!/bin/sh\n#SBATCH --size=1\n");
    String check = "check --target 24.11 ./job.sh ./typo.sh";

    assertThat(shop.check(check).errors()).hasSize(2);
    assertThat(shop.check(check + " ./site.so").errors())
        .containsExactly("script.option-foreign typo.sh");
  }

  @Test
  void aTableSpeaksForAReleaseThatIsNotAtHand() throws Exception {
    build(
        """
        USE='void spank_prepend_task_argv(void); void slurm_spank_init(void) { spank_prepend_task_argv(); }'
        plugin early.so spank 0x170200 "$USE"; plugin late.so spank 0x170b00 "$USE"
        """);

    assertThat(shop.check("check --target 23.02 ./early.so").errors())
        .containsExactly("load.symbol-missing early.so");
    assertThat(shop.check("check --target 23.11 ./late.so").json().get("findings")).isEmpty();
  }

  @Test
  void thePluginsThatSlurmConfNamesMustLoad() throws Exception {
    build(
        """
        L=root/usr/lib/slurm; lib liblua.so.5 <<<''
        plugin $L/job_submit_lua.so job_submit/lua 0x180b05 '' liblua.so.5
        plugin $L/cli_filter_lua.so cli_filter/lua 0x180b05 '' liblua.so.5
        plugin $L/select_linear.so select/linear 0x180b04
        pmix $L/mpi_pmix_v4.so 0x180b05 /opt/pmix/lib; ln -s mpi_pmix_v4.so $L/mpi_pmix.so
        """);
    assertThat(shop.check("check --target 24.11 ./root").json().get("findings")).isEmpty();
    shop.sh(
        "printf '%s\\n' MpiDefault=pmix JobSubmitPlugins=lua SelectType=select/linear AuthAltTypes=auth/jwt JobCompType=jobcomp/filetxt >>root/etc/slurm/slurm.conf");
    String pmix = "load.pmix root/usr/lib/slurm/mpi_pmix.so";

    Outcome outcome = shop.check("check --target 24.11 ./root");

    assertThat(outcome.errors())
        .containsExactlyInAnyOrder(
            pmix,
            "load.library-missing root/usr/lib/slurm/job_submit_lua.so",
            "plugin.version root/usr/lib/slurm/select_linear.so",
            "load.plugin-missing root/etc/slurm/slurm.conf");
    // This root has no controller, which alone would load jobcomp/filetxt.
    assertThat(outcome.warnings()).contains("load.plugin-missing root/etc/slurm/slurm.conf");
    assertThat(outcome.field(pmix, "chain"))
        .endsWith(
            "slurm.conf:3 (MpiDefault) > root/usr/lib/slurm/mpi_pmix.so > /opt/pmix/lib/libpmix.so.2");
    assertThat(shop.check("check --target 25.11 --upgrade ./root").errors()).containsExactly(pmix);
    build("lib root/opt/pmix/lib/libpmix.so.2 <<<''");
    assertThat(shop.check("check --target 24.11 ./root").errors()).hasSize(3).doesNotContain(pmix);
  }

  private void build(String script) throws Exception {
    shop.sh(StandIns.FUNCTIONS + script);
  }
}
