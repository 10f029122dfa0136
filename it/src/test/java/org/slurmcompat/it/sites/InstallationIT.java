package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;
import static org.slurmcompat.it.sites.Packages.onThisMachine;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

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

  private static Cluster cluster;
  private static Path deb;
  private static Path tarball;
  private static Path rpm;

  @BeforeAll
  static void buildFromAFreshClone() {
    cluster = Lab.shared(Installation.named("20.11"), Spec.DEFAULT);
    Packages packages = Packages.of("HEAD");
    deb = packages.deb();
    tarball = packages.tarball();
    rpm = packages.rpm();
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
        """;

    assertThat(hostWithoutJava().output(BOB, script.formatted(inLab(tarball))))
        .contains("ClusterName=lab");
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
        .doesNotContainPattern("java|libj|libnet|libnio");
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
