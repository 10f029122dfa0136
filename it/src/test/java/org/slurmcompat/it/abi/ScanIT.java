package org.slurmcompat.it.abi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.it.lab.Lab;

/** How {@code compat check --target} finds libraries and walks trees. */
class ScanIT {
  private Workshop shop;

  @BeforeEach
  void open(@TempDir Path directory) throws IOException {
    shop = new Workshop(directory.toRealPath());
  }

  /** Of two libmid.so, one needs the old libslurm. The real loader says which a program gets. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --disable-new-dtags,-rpath,$PWD/stale:$PWD/fresh   | none  | true
          --disable-new-dtags,-rpath,$PWD/fresh              | stale | false
          --enable-new-dtags,-rpath,$PWD/fresh               | stale | true
          --enable-new-dtags,-rpath,\\$ORIGIN/../stale        | none  | true
          --enable-new-dtags,-rpath,\\${ORIGIN}/../fresh      | none  | false
          --enable-new-dtags,-rpath,$PWD/narrow:$PWD/stale   | none  | true
          """)
  void takesTheLibraryThatTheLoaderTakes(String flags, String libraryPath, boolean breaks)
      throws Exception {
    build(
        """
        slurm old/libslurm.so.38 22.05.8
        lib stale/libmid.so old/libslurm.so.38 <<<"$CALLS"
        lib fresh/libmid.so <<<'int run(void) { return 0; }'
        mkdir narrow; gcc -m32 -c -o narrow.o -x c /dev/null; ld -m elf_i386 -shared -o narrow/libmid.so narrow.o
        program app/tool fresh/libmid.so -Wl,%s <<<"$MAIN"
        """
            .formatted(flags));

    Outcome outcome = shop.check("check --target 25.11 ./app --library-path ./" + libraryPath);

    assertThat(outcome.errors()).isEqualTo(breaks ? List.of("library.soname app/tool") : List.of());
    assertThat(
            shop.run("LD_LIBRARY_PATH=" + libraryPath + " app/tool")
                .out()
                .contains("libslurm.so.38"))
        .isEqualTo(breaks);
  }

  @Test
  void rpathServesLibrariesFurtherDownAndRunpathDoesNot() throws Exception {
    build(
        """
        slurm old/libslurm.so.38 22.05.8
        lib deps/libdeep.so old/libslurm.so.38 <<<"$CALLS"
        lib deps/libmid.so deps/libdeep.so <<<''
        for tags in disable enable; do
          program app/$tags deps/libmid.so -Wl,-rpath-link,old,--$tags-new-dtags,-rpath,$PWD/deps <<<'int main(void) {}'
        done
        """);

    Outcome outcome = shop.check("check --target 25.11 ./app");

    assertThat(outcome.errors())
        .containsExactly("library.soname app/disable", "load.library-missing app/enable");
    assertThat(outcome.field("library.soname app/disable", "chain"))
        .isEqualTo("app/disable > deps/libmid.so > deps/libdeep.so > libslurm.so.38");
    assertThat(outcome.field("load.library-missing app/enable", "chain"))
        .isEqualTo("app/enable > deps/libmid.so > libdeep.so");
    assertThat(shop.run("app/disable").out()).contains("libslurm.so.38: cannot open");
    assertThat(shop.run("app/enable").out()).contains("libdeep.so: cannot open");
  }

  @Test
  void aMissingSymbolVersionOrSymbolIsFound() throws Exception {
    build(
        """
        slurm app/libslurm.so.44 25.11.0
        lib built/libslurm.so.44 <<<'void slurm_gone(void) {}'
        echo 'V1 { *; };' >1.map; echo 'V2 { *; };' >2.map
        lib app/libio.so -Wl,--version-script=1.map <<<'int run(void) { return 0; }'
        lib built/libio.so -Wl,--version-script=2.map <<<'int run(void) { return 0; }'
        program app/versioned built/libio.so app/libslurm.so.44 -Wl,-rpath,$PWD/app <<<"$MAIN"
        program app/calling built/libslurm.so.44 -Wl,-rpath,$PWD/app <<<'void slurm_gone(void); int main(void) { slurm_gone(); }'
        """);

    assertThat(shop.check("check --target 25.11 ./app").errors())
        .containsExactly("load.symbol-missing app/calling", "load.version-missing app/versioned");
    assertThat(shop.run("app/versioned").out()).contains("version `V2' not found");
    assertThat(shop.run("app/calling").out()).contains("undefined symbol: slurm_gone");
  }

  /**
   * The upgrade leaves such a copy alone, so the controller's window decides and not the soname.
   */
  @ParameterizedTest
  @CsvSource({
    "gnu/store/a1-slurm-23.02.6, gnu/store/a1-slurm-23.02.6/share",
    "nix/store/a1-slurm-23.02.6, nix/store/a1-slurm-23.02.6/share",
    "spack/opt/slurm-23-02-6-1-a1, spack/opt/slurm-23-02-6-1-a1/.spack/spec.json",
    "envs/lab, envs/lab/conda-meta/history"
  })
  void aPrefixKeepsItsOwnSlurm(String prefix, String mark) throws Exception {
    shop.write(mark, "");
    build(
        """
        P=$PWD/%s
        slurm $P/lib/libslurm.so.39 23.02.6
        program $P/bin/tool $P/lib/libslurm.so.39 -Wl,-rpath,'$ORIGIN/../lib' <<<"$CALLS $MAIN"
        mkdir profile; ln -s $P/bin profile/bin
        """
            .formatted(prefix));

    Outcome inWindow = shop.check("check --target 24.11 ./profile");
    Outcome outside = shop.check("check --target 25.11 ./profile");

    assertThat(inWindow.errors()).isEmpty();
    assertThat(inWindow.warnings()).containsExactly("load.own-slurm profile/bin/tool");
    assertThat(outside.field("window.client-too-old profile/bin/tool", "remedy"))
        .contains("gateway");
  }

  @Test
  void anImageIsResolvedInsideItself() throws Exception {
    shop.write(
        "image/etc/ld.so.conf",
        "# site\r\ninclude ld.so.conf.d/*.conf\r\ninclude /etc/ld.so.conf\r\n");
    shop.write("image/etc/ld.so.conf.d/mpi.conf", "/opt/mpi/lib # Open MPI\n");
    shop.write(
        "image/etc/slurm/slurm.conf",
        "ClusterName=a\nSlurmctldHost=h\nInclude /etc/slurm/more.conf\n");
    shop.write("image/etc/slurm/more.conf", "\nSelectType=select/cons_res\n");
    build(
        """
        slurm image/opt/slurm/libslurm.so.38 22.05.8
        lib image/opt/mpi-4/lib/libmid.so image/opt/slurm/libslurm.so.38 -Wl,-rpath,/opt/slurm <<<"$CALLS"
        program image/usr/bin/tool image/opt/mpi-4/lib/libmid.so -Wl,-rpath-link,image/opt/slurm <<<"$MAIN"
        ln -s /opt/mpi-4 image/opt/mpi
        """);

    Outcome given = shop.check("check --target 25.11 --root ./image /usr /etc");
    shop.write("image/etc/os-release", "");
    Outcome recognised = shop.check("check --target 25.11 ./image");

    assertThat(given.errors())
        .containsExactlyInAnyOrder(
            "window.client-too-old /usr/bin/tool", "conf.plugin /etc/slurm/more.conf");
    assertThat(given.field("window.client-too-old /usr/bin/tool", "chain"))
        .isEqualTo("/usr/bin/tool > /opt/mpi-4/lib/libmid.so > /opt/slurm/libslurm.so.38");
    assertThat(given.unseen()).anyMatch(gap -> gap.startsWith("libc.so.6 was not found"));
    assertThat(recognised.errors()).contains("window.client-too-old image/usr/bin/tool");
  }

  @Test
  void theSitesOwnPluginsAreToldFromSlurms() throws Exception {
    build(
        """
        slurm slurm/libslurmfull.so 24.11.5
        plugin slurm/job_submit_lua.so job_submit/lua 0x180b05
        plugin slurm/job_submit_site.so job_submit/site 0x180b05
        plugin slurm/pyxis.so spank 0x180b05
        lib slurm/libpmi.so.0 slurm/libslurmfull.so -Wl,-rpath,'$ORIGIN' <<<"$CALLS"
        program slurm/mpi-job slurm/libpmi.so.0 -Wl,-rpath,'$ORIGIN' <<<"$MAIN"
        program slurm/insider slurm/libslurmfull.so -Wl,-rpath,'$ORIGIN' <<<"$CALLS $MAIN"
        """);

    assertThat(shop.check("check --target 24.11.5 ./slurm").json().get("findings")).isEmpty();
    assertThat(shop.check("check --target 24.11.6 ./slurm").errors())
        .containsExactly("plugin.version slurm/job_submit_site.so");
    assertThat(shop.check("check --target 25.05 ./slurm").errors())
        .containsExactlyInAnyOrder(
            "plugin.version slurm/job_submit_site.so",
            "plugin.spank slurm/pyxis.so",
            "library.private slurm/insider");
  }

  @Test
  void scriptsAndConfigurationAreFoundByNameOrContent() throws Exception {
    String directive = "#SBATCH --get-user-env=L\n";
    shop.write("site/run", "#!/usr/bin/env python3\n" + directive);
    shop.write("site/jobs/my job.sbatch", directive);
    shop.write("site/notes.txt", "Never write\n" + directive);
    shop.write(
        "slurm-new.cfg", "ClusterName=a\r\nSlurmctldHost=h\r\n\r\nSallocDefaultCommand=bash\r\n");

    assertThat(shop.check("check --target 25.05 ./site ./slurm-new.cfg").errors())
        .containsExactly(
            "script.option-removed site/jobs/my job.sbatch",
            "script.option-removed site/run",
            "conf.key-removed slurm-new.cfg");
  }

  @Test
  void neverPassesByAccidentAndNeverRunsAFile() throws Exception {
    build(
        """
        lib tree/libok.so <<<'int creat(); __attribute__((constructor)) void run(void) { creat("'$PWD'/ran", 0600); }'
        head -c 3000 tree/libok.so >tree/libcut.so
        mkdir empty; echo words >empty/notes.txt; mkfifo empty/pipe; ln -s . empty/loop
        """);

    assertThat(shop.refusal("check --target 25.11 ./tree")).contains("tree/libcut.so is truncated");
    assertThat(shop.refusal("check --target 25.11 ./tree/libcut.so")).contains("is truncated");
    assertThat(shop.refusal("check --target 25.11 ./empty")).contains("nothing to check");
    assertThat(shop.refusal("check --target 25.11 ./absent")).contains("no such file");
    assertThat(shop.refusal("check --target 25.06 ./tree")).contains("unknown Slurm release");
    assertThat(shop.check("check --target 25.11 ./tree --skip-unreadable").unseen())
        .singleElement()
        .asString()
        .contains("libcut.so is truncated");
    assertThat(shop.directory().resolve("ran")).doesNotExist();
  }

  @Test
  void namesStayTextInAnyLocale() throws Exception {
    build(
        """
        plugin $'tree/caf\\xc3\\xa9.so' spank 0x150805
        head -c 3000 tree/*.so >$'tree/\\e[2J.so'
        """);
    // Away from the checkout, the launcher does not rebuild the jars under this run.
    shop.sh("cp -r '%1$s'/{bin,libexec} .; ln -s '%1$s/cli' .".formatted(Lab.root()));
    String check = "LC_ALL=C bin/compat check tree --target ";

    assertThat(shop.run(check + "24.11").out()).contains("tree/café.so: is stamped");
    assertThat(shop.run(check + "20.11").out()).contains("tree/\\u001b[2J.so is truncated");
    shop.sh("rm -r tree cli");
  }

  private void build(String script) throws Exception {
    shop.sh(StandIns.FUNCTIONS + script);
  }
}
