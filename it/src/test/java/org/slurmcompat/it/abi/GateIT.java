package org.slurmcompat.it.abi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The gate on packages that the real packaging tools made. */
class GateIT {
  private static final String REMOVED = "abi.function-removed libt.so.1:gone";
  private static final String LAYOUT = "abi.layout libt.so.1:struct job";

  private static Workshop shop;

  /** As distributions do, each side keeps its debug data apart, under its build id. */
  @BeforeAll
  static void buildPackages(@TempDir Path directory) throws Exception {
    shop = new Workshop(directory.toRealPath());
    shop.write(
        "t.spec",
        """
        Name: t
        Version: 1
        Release: 1
        Summary: t
        License: none
        %description
        %install
        cp -a %{tree}/usr %{buildroot}
        %files
        /usr
        """);
    shop.sh(
        """
        SHOW='int show(struct job *j) { return !j; } int ping(void) { return 0; }'
        lib old/usr/lib/libt.so.1 -g -Wl,--build-id=0xab01 <<<"struct job { int id; }; $SHOW void gone(void) {}"
        lib new/usr/lib/libt.so.1 -g -Wl,--build-id=0xab02 <<<"struct job { long id; }; $SHOW"
        program pings old/usr/lib/libt.so.1 <<<'int ping(void); int main(void) { return ping(); }'
        lib site/libmid.so old/usr/lib/libt.so.1 <<<'void gone(void); int run(void) { gone(); return 0; }'
        program site/bin/tool site/libmid.so -Wl,-rpath,'$ORIGIN/..',-rpath-link,old/usr/lib <<<'int run(void); int main(void) { return run(); }'
        for each in old:01 new:02; do
          S=${each%:*} L=${each%:*}/usr/lib
          mkdir -p $L/debug/.build-id/ab $S.control/DEBIAN $S.packages
          objcopy --only-keep-debug $L/libt.so.1 $L/debug/.build-id/ab/${each#*:}.debug
          ln $L/debug/.build-id/ab/${each#*:}.debug $L/debug/twin.debug
          strip $L/libt.so.1
          ln -s /usr/lib/libt.so.1 $L/libt.so
          for ending in tar tar.gz tar.bz2 tar.xz tar.zst; do tar -C $S -caf $S.$ending .; done
          cp $S.tar.zst pkg-t.tar.zst; jar -cM0f $S.conda pkg-t.tar.zst
          tar -C $S -czf $S.packages/t.tgz --exclude=debug .; tar -C $S -czf $S.packages/t-debug.tgz usr/lib/debug
          printf 'Package: t\\nVersion: 1\\nArchitecture: all\\nMaintainer: t\\nDescription: t\\n' >$S.control/DEBIAN/control
          cp -a $S/usr $S.control; chmod 755 $S.control/DEBIAN; dpkg-deb -Zzstd -b $S.control $S.deb
          rpmbuild --quiet -bb t.spec -D "_topdir $PWD/$S.rpmbuild" -D "_dbpath $PWD/rpmdb" -D "tree $PWD/$S" \\
            -D '__os_install_post %{nil}' -D '_build_id_links none' -D '_binary_payload w3.xzdio'
          mv $S.rpmbuild/RPMS/*/*.rpm $S.rpm
        done
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ".packages",
        ".deb",
        ".rpm",
        ".conda",
        ".tar",
        ".tar.gz",
        ".tar.bz2",
        ".tar.xz",
        ".tar.zst"
      })
  void everyKindOfSideGivesTheSameVerdict(String kind) throws IOException {
    assertThat(shop.check("gate --from ./old%1$s --to ./new%1$s".formatted(kind)).errors())
        .containsExactly(REMOVED, LAYOUT);
    assertThat(
            shop.check("gate --require-debug --from ./old --to ./old" + kind)
                .json()
                .get("findings"))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {".deb", ".rpm", ".conda", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst"})
  void aDamagedPackageExitsWithTheCause(String kind) throws IOException {
    byte[] whole = Files.readAllBytes(shop.directory().resolve("new" + kind));
    Files.write(shop.directory().resolve("cut" + kind), Arrays.copyOf(whole, whole.length - 300));
    shop.write("page" + kind, "<html>404 Not Found</html>");

    for (String name : List.of("cut" + kind, "page" + kind)) {
      assertThat(shop.refusal("gate --from ./old --to ./" + name))
          .startsWith("compat: cannot unpack " + name + ": ")
          .doesNotContain("null");
    }
    assertThat(shop.refusal("gate --max-unpacked 0 --from ./old --to ./new" + kind))
        .contains("more than the limit");
  }

  @Test
  void consumersNarrowTheVerdict() throws IOException {
    String gate = "gate --from ./old.deb --to ./new.deb --consumer ";

    assertThat(shop.check(gate + "./pings").errors()).isEmpty();
    Outcome indirect = shop.check(gate + "./pings ./site/bin");
    assertThat(indirect.errors()).containsExactly(REMOVED);
    assertThat(indirect.field(REMOVED, "message")).endsWith("used by site/libmid.so");
  }

  @Test
  void aConsumerThatUsesNothingNarrowsNothing() throws IOException {
    Outcome outcome = shop.check("gate --from ./old --to ./new --consumer /bin/true");

    assertThat(outcome.errors()).containsExactly(REMOVED, LAYOUT);
    assertThat(outcome.unseen()).anyMatch(gap -> gap.contains("compared in full"));
  }

  @Test
  void waiversPassTheGateAndEveryFormatIsWrittenInOneRun() throws IOException {
    shop.write(
        "waivers.toml",
        """
        version = 1
        waiver = [
          { rule = "abi.function-removed", subject = "libt.so.1:gone", reason = "Never called" },
          { rule = "abi.layout", subject = "libt.so.1:struct job", reason = "All rebuilt" },
          { rule = "abi.soname", subject = "libt.so.1", reason = "Left over" },
        ]
        """);
    String gate = "gate --from ./old --to ./new --waivers ./waivers.toml";

    Outcome outcome = shop.check(gate);
    String text = shop.compat(gate + " -o ./r.xml -o ./r.sarif -o ./r.md -o ./r.html").out();

    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.warnings()).containsExactly("gate.unused-waiver waivers.toml");
    assertThat(text).startsWith("COMPATIBLE").contains("2 waived");
    Map.of(
            "r.xml",
            "<skipped",
            "r.sarif",
            "suppressions",
            "r.md",
            "### Waived",
            "r.html",
            "Version matrix")
        .forEach(
            (file, mark) ->
                assertThat(shop.directory().resolve(file))
                    .content(UTF_8)
                    .contains(mark, "Never called"));
  }

  @Test
  void aBaselineOrARemovedLibraryIsJudgedToo() throws IOException {
    shop.compat("abi dump ./old/usr/lib/libt.so.1 --debug-dir ./old -o ./old.json");

    assertThat(shop.check("gate --from ./old.json --to ./new.rpm").errors())
        .containsExactly(REMOVED, LAYOUT);
    assertThat(shop.check("gate --from ./old --to ./site").errors())
        .containsExactly("gate.library-removed libt.so.1");
  }

  @Test
  void anOldFaultFailsTheGateOnlyWhenSlurmChanges() throws Exception {
    shop.sh(
        StandIns.FUNCTIONS
            + """
            slurm before/libslurmfull.so 23.02.5; slurm after/libslurmfull.so 23.02.6
            plugin before/stray.so spank 0x150805; cp before/stray.so after
            """);
    String stray = "plugin.spank stray.so";

    assertThat(shop.check("gate --from ./before --to ./before").warnings()).containsExactly(stray);
    assertThat(shop.check("gate --from ./before --to ./after").errors()).containsExactly(stray);
    assertThat(
            shop.check("gate --from ./old --to ./old --consumer ./after --controller 24.11")
                .errors())
        .containsExactly("plugin.spank after/stray.so");
  }

  @Test
  void aConsumerMayBeAPackageAndMustHoldSomething() throws Exception {
    shop.sh(
        StandIns.FUNCTIONS
            + """
            slurm side/libslurm.so.42 24.11.5; slurm libslurm.so.38 22.05.8; lib libt.so.0 <<<''
            program portal/usr/bin/portal libslurm.so.38 libt.so.0 <<<"$CALLS $MAIN"
            cp -r old.control/DEBIAN portal; mkdir debs nothing; dpkg-deb -b portal debs/portal.deb
            """);
    String ofSlurm = "gate --from ./side --to ./side --consumer ";
    String ofOthers = "gate --from ./old --to ./old --consumer ";

    for (String consumer : List.of("./debs/portal.deb", "./debs")) {
      assertThat(shop.check(ofSlurm + consumer).errors())
          .containsExactly("library.soname usr/bin/portal");
      assertThat(shop.check(ofOthers + consumer).errors())
          .containsExactly("gate.other-version usr/bin/portal");
      assertThat(shop.check("check --target 24.11 " + consumer).errors())
          .containsExactly("library.soname usr/bin/portal");
    }
    for (String gate : List.of(ofSlurm, ofOthers)) {
      assertThat(shop.refusal(gate + "./nothing")).contains("nothing to check in nothing");
      assertThat(shop.refusal(gate + "./pings ./t.spec")).contains("nothing to check in t.spec");
    }
  }

  @Test
  void aConfiguredPluginThatTheChangeTakesAwayIsAnError() throws Exception {
    shop.sh(
        StandIns.FUNCTIONS
            + """
            slurm less/libslurmfull.so 24.11.5; plugin less/auth_munge.so auth/munge 0x180b05
            cp -r less more; plugin more/job_submit_lua.so job_submit/lua 0x180b05
            """);
    shop.write("conf/slurm.conf", "ClusterName=a\nSlurmctldHost=ctl\nJobSubmitPlugins=lua\n");
    String gate = "gate --consumer ./conf --from ./%s --to ./%s";
    String missing = "load.plugin-missing conf/slurm.conf";

    assertThat(shop.check(gate.formatted("more", "less")).errors()).containsExactly(missing);
    assertThat(shop.check(gate.formatted("less", "less")).warnings()).containsExactly(missing);
    assertThat(shop.check(gate.formatted("less", "more")).json().get("findings")).isEmpty();
  }

  /** Two builds of one source, against two versions of a C library's and a package's headers. */
  @ParameterizedTest
  @ValueSource(ints = {4, 5})
  void typesOfOtherLibrariesAreNotItsInterface(int dwarf) throws Exception {
    shop.sh(
        """
        for each in a:short b:int; do
          S=conda/${each%%:*} T=${each#*:}; mkdir -p $S/sysroot/usr/include $S/_h_env/include
          echo "struct lock { int owner; $T spins; };" >$S/sysroot/usr/include/lock.h
          echo "struct map { long size; $T depth; };" >$S/_h_env/include/map.h
          printf '#include <lock.h>\\n#include <map.h>\\nstruct job { struct lock l; }; void f(struct job *j, struct map *m) {}' |
            lib $S/libc1.so -gdwarf-%d -I$PWD/$S/sysroot/usr/include -I$PWD/$S/_h_env/include
        done
        """
            .formatted(dwarf));

    Outcome outcome = shop.check("gate --require-debug --from ./conda/a --to ./conda/b");

    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.findings("note"))
        .containsExactlyInAnyOrder(
            "abi.foreign-type libc1.so:struct lock", "abi.foreign-type libc1.so:struct map");
  }

  @Test
  void neverPassesByAccident() throws Exception {
    shop.sh(
        "mkdir empty; cp -a new damaged; head -c 3000 site/libmid.so >damaged/usr/lib/libmid.so");

    assertThat(shop.refusal("gate --from ./empty --to ./new")).contains("nothing to check");
    assertThat(shop.refusal("gate --from ./old --to ./empty")).contains("nothing to check");
    assertThat(shop.refusal("gate --from ./pings --to ./pings")).contains("nothing to check");
    assertThat(shop.refusal("gate --from ./new --to ./damaged")).contains("libmid.so is truncated");
    assertThat(shop.refusal("gate --from ./old --to ./old --consumer ./absent"))
        .contains("no such file");
    assertThat(shop.refusal("gate --from ./old --to ./old --controller 18.08"))
        .contains("unknown Slurm release");
    assertThat(shop.refusal("gate --require-debug --from ./old --to ./new.packages/t.tgz"))
        .contains("the new build has no debug data");
  }
}
