package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;
import static org.slurmcompat.it.sites.Packages.onThisMachine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.UserClient;

/** The ways to get the product onto a machine, each ending in a real job. */
class InstallationIT {
  /** Starts the given compat with no flags, and runs a job through it as alice. */
  private static final String CARRY_A_JOB =
      """
      /opt/lab/enter login compat -- $compat serve &
      trap "kill $!; wait" EXIT
      until (: </dev/tcp/127.0.0.1/6827) 2>/dev/null; do kill -0 $!; sleep 0.2; done
      /opt/lab/enter login alice PATH="$PATH" -- $compat run -- \
        sbatch --quiet --wait -o carried --wrap 'echo $USER ran on $SLURMD_NODENAME'
      cat /home/alice/carried; rm /home/alice/carried
      """;

  /** With this option Java refuses to start without its cache, which it would do in silence. */
  private static final String WITH_EACH_CACHE =
      "for command in --version matrix; do COMPAT_JAVA_OPTS=-XX:AOTMode=on %s $command; done";

  private static Cluster cluster;
  private static Path deb;
  private static Path tarball;
  private static Path rpm;
  private static Path conda;

  @BeforeAll
  static void buildFromAFreshClone() {
    cluster = Lab.shared(Installation.named("20.11"), Spec.DEFAULT);
    Packages packages = Packages.of("HEAD");
    deb = packages.file(".deb");
    tarball = packages.file(".tar.gz");
    rpm = packages.file(".rpm");
    conda = packages.file(".conda");
    // The lab's users may be unable to read the checkout.
    onThisMachine(
        cluster.directory(),
        "cp -a %s clone".formatted(Shell.quote(packages.checkout().toString())));
  }

  @Test
  void theDebCarriesAJobOnAHostWithoutJava() {
    Shell host = hostWithoutJava();
    try {
      host.output(ROOT, "dpkg --install " + inLab(deb));

      assertThat(host.output(ROOT, "compat=/usr/bin/compat\n" + CARRY_A_JOB))
          .endsWith("alice ran on n1");
      assertThat(host.output(ALICE, WITH_EACH_CACHE.formatted("compat"))).contains("COMPATIBLE");
      assertThat(host.output(ALICE, "zcat /usr/share/man/man1/compat-serve.1.gz"))
          .contains("\\-\\-munge\\-key");
      assertThat(
              host.output(
                  ALICE,
                  """
                  set +e; . /usr/share/bash-completion/completions/compat
                  COMP_LINE='compat ser' COMP_WORDS=(compat ser) COMP_CWORD=1
                  _complete_compat; echo ${COMPREPLY[@]}
                  """))
          .isEqualTo("serve");
    } finally {
      host.output(ROOT, "dpkg --purge slurm-compat; test ! -e /usr/lib/slurm-compat");
    }
  }

  @Test
  void theTarballRunsWhereItIsUnpacked() {
    String script =
        """
        mkdir 'any place'; trap "rm -r 'any place'" EXIT
        tar -xf %s -C 'any place' --strip-components 1
        'any place/bin/compat' client-config --release 24.11
        """
            + WITH_EACH_CACHE.formatted("'any place/bin/compat'");

    assertThat(hostWithoutJava().output(BOB, script.formatted(inLab(tarball))))
        .contains("ClusterName=lab", "COMPATIBLE");
  }

  @Test
  void eachLibraryInTheTarballHasItsNotice(@TempDir Path unpacked) throws IOException {
    onThisMachine(unpacked, "tar -xf %s --strip-components 1".formatted(tarball));
    String notices =
        Files.readString(unpacked.resolve("share/doc/slurm-compat/THIRD-PARTY-NOTICES.txt"));
    String libraries = onThisMachine(unpacked, "cd lib; grep -L org/slurmcompat *.jar");

    assertThat(
            found("(?m)^(\\S+\\.jar)\\n  Library: .+\\n  Version: \\d.*\\n  Licence: .+", notices))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(libraries.lines().toList());
    assertThat(notices)
        .contains("TERMS AND CONDITIONS FOR USE", "The Legion of the Bouncy Castle")
        .contains("The Netty Project", "For Zstandard software", "Raffaello Giulietti");
  }

  @Test
  void aLibraryWithNoKnownNoticeFailsTheBuild(@TempDir Path tree) {
    String script =
        """
        mkdir lib; touch empty; jar --create --file lib/stranger-1.0.jar empty
        %s . 2>&1 || echo "exit $?"
        """;
    String notices = Shell.quote(Lab.root().resolve("packaging/notices").toString());

    assertThat(onThisMachine(tree, script.formatted(notices)))
        .contains("no notice is known for stranger-1.0.jar", "exit 1");
  }

  /** CentOS 7 has glibc 2.17, zlib 1.2.7, and a C++ library that is too old to be of use. */
  @Test
  void noProgramInTheTarballNeedsMoreThanCentOs7Has(@TempDir Path unpacked) throws IOException {
    String script =
        """
        tar -xf %s --strip-components 1
        for jar in $(grep -l '[.]so' lib/*.jar); do
          mkdir $jar.d; (cd $jar.d; jar --extract --file ../../$jar $(jar --list --file ../../$jar | grep '[.]so') none)
        done
        """;
    onThisMachine(unpacked, script.formatted(tarball));
    List<String> programs = new ArrayList<>();
    String machine = onThisMachine(unpacked, "readelf -h runtime/bin/java | grep Machine:");
    try (Stream<Path> files = Files.walk(unpacked)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = unpacked.relativize(file).toString();
        // A jar also has libraries for other processors and systems, which are never loaded here.
        if (ElfFile.isElf(file) && !name.contains("/freebsd/")) {
          String headers = onThisMachine(unpacked, "readelf -WhdV " + Shell.quote(name));
          if (headers.contains(machine)) {
            programs.add(name);
            assertThatCentOs7Loads(name, headers, unpacked.resolve("runtime/lib"));
          }
        }
      }
    }
    assertThat(String.join(" ", programs))
        .contains("bin/java", "libjvm.so", "jar.d/META-INF/native/libnetty", "libzstd-jni");
  }

  private static void assertThatCentOs7Loads(String name, String headers, Path shipped) {
    assertThat(found("Name: GLIBC_2\\.(\\d+)", headers).map(Integer::valueOf))
        .as("%s needs glibc 2.N; the build takes an older JDK only if micromamba is there", name)
        .allMatch(minor -> minor <= 17);
    assertThat(found("Name: (GLIBC_[A-Z]\\w+|ZLIB_1\\.(?!2\\.[0-7]\\b)\\S+)", headers))
        .as(name)
        .isEmpty();
    assertThat(found("NEEDED.*\\[(.*)]", headers))
        .as(name)
        .allMatch(
            library ->
                library.matches("(lib(c|m|dl|rt|pthread|z|jvm)|ld-linux.*)\\.so.*")
                    || Files.exists(shipped.resolve(library)));
    assertThat(found("R(?:UN)?PATH.*\\[(.*)]", headers))
        .as(name)
        .allMatch(path -> path.matches("\\$ORIGIN[^:]*"));
  }

  private static Stream<String> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
  }

  @Test
  void theCondaPackageWorksInAFreshEnvironment(@TempDir Path home) {
    String script =
        """
        export MAMBA_ROOT_PREFIX=$PWD/root HOME=$PWD
        micromamba create --yes --quiet --offline --prefix $PWD/fresh %s >&2
        micromamba run --prefix $PWD/fresh compat client-config --release 24.11 --slurm-conf %s
        """
            + WITH_EACH_CACHE.formatted("fresh/bin/compat");

    assertThat(
            onThisMachine(
                home, script.formatted(conda, cluster.directory().resolve("etc/slurm.conf"))))
        .contains("ClusterName=lab", "COMPATIBLE");
  }

  @Test
  void aUserWithOnlyTheTarballWorksAlsoInsideAJob() {
    try (Cluster site = Cluster.start(Installation.named("22.05"), Spec.ACCOUNTING)) {
      site.own()
          .output(
              ROOT,
              "install -o alice %s /home/alice/compat.tar.gz".formatted(Packages.inLab(tarball)));
      String commands = UserClient.commands(site, Installation.named("24.11"));
      Shell user =
          site.own()
              .with("PATH", "/home/alice/compat/bin:%s:/usr/bin:/bin".formatted(commands))
              .with("JAVA_HOME", "/nowhere");
      user.output(
          ALICE,
          """
          test ! -r /etc/munge/munge.key; test ! -e /lab/product
          mkdir compat; tar -xf compat.tar.gz -C compat --strip-components 1
          printf '%s\\n' '#!/bin/sh' 'srun --version' 'srun hostname | sort' 'squeue -h -o %j' >job
          """);

      assertThat(user.run(ALICE, "compat run -- sinfo -h -p main -o %D"))
          .isEqualTo(new Result(0, "2\n", ""));
      assertThat(user.output(ALICE, "compat run -- srun -N2 hostname | sort")).isEqualTo("n1\nn2");
      assertThat(user.output(ALICE, "compat run -- sbatch -Q -N2 --wait -o out job; cat out"))
          .endsWith(" 24.11.5\nn1\nn2\njob");
      user.await(ALICE, "compat run -- sacct -PnX -o state --name job", "COMPLETED");
    }
  }

  @Test
  void theRpmHoldsTheFilesOfTheDebAndNeedsNoJava(@TempDir Path database) {
    String query = "rpm --dbpath %s -qp %s ".formatted(database, rpm);
    String inDeb =
        "dpkg-deb --fsys-tarfile %s | tar -t | grep -ve /$ -e /etc/csh/ | cut -c2-".formatted(deb);

    assertThat(onThisMachine(database, query + "--list").lines())
        .containsAll(onThisMachine(database, inDeb).lines().toList());
    assertThat(onThisMachine(database, query + "--requires"))
        .contains("libc.so.6")
        .doesNotContainPattern("java|libj|libnet|libnio|libstdc");
  }

  @Test
  void theLauncherOfTheCloneCarriesAJob() {
    Shell host = cluster.direct(Installation.named("22.05"));

    assertThat(host.output(ROOT, "compat=/lab/clone/bin/compat\n" + CARRY_A_JOB))
        .endsWith("alice ran on n1");
  }

  private static Shell hostWithoutJava() {
    Shell host = cluster.direct(Installation.named("24.11"));
    assertThat(host.run(ROOT, "command -v java || ls /usr/lib/jvm").exit()).isNotZero();
    return host.with("PATH", "/usr/bin:/usr/sbin");
  }

  private static String inLab(Path file) {
    return "/lab/clone/packaging/target/" + file.getFileName();
  }
}
