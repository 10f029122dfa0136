package org.slurmcompat.it.sites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.slurmcompat.it.Demo;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.User;
import org.slurmcompat.it.lab.UserClient;

/** Follows the README and the manual's paths word for word, with the packages of this commit. */
class ManualIT {
  /** The demo and both pages share a cluster, because its start is the costly part. */
  @Test
  void aUserSeesTheDemoAndGetsFromTheErrorToAJob() throws IOException {
    Path tarball = Packages.of("HEAD").file(".tar.gz");
    Installation client = Installation.named("24.11");
    try (Cluster site = Cluster.start(Installation.named("22.05"), Spec.DEFAULT)) {
      ByteArrayOutputStream demo = new ByteArrayOutputStream();
      new Demo(new PrintStream(demo, true, UTF_8)).play(site, client);
      assertThat(demo.toString(UTF_8))
          .containsSubsequence("Zero Bytes", "Submitted batch job 1", "Hello from n1");
      site.gateway().stop();

      String commands = UserClient.commands(site, client);
      Shell shell =
          site.own().with("PATH", commands + ":/usr/bin:/bin").with("JAVA_HOME", "/nowhere");
      followWithTarball("README.md", shell, BOB, tarball);
      followWithTarball("docs/for-users.md", shell, ALICE, tarball);
    }
  }

  private static void followWithTarball(String page, Shell shell, User user, Path tarball)
      throws IOException {
    shell.output(ROOT, "install -o %1$s %2$s /home/%1$s".formatted(user, Packages.inLab(tarball)));
    Transcript.of(page).follow((asRoot, script) -> shell.run(asRoot ? ROOT : user, script));
  }

  @Test
  void anAdministratorInstallsOperatesAndPlans() throws IOException {
    Path deb = Packages.of("HEAD").file(".deb");
    Packages.onThisMachine(Lab.root(), "it/lab/packages bullseye; it/lab/packages bookworm");
    try (ServiceSite site = new ServiceSite(Spec.DEFAULT)) {
      // The files stand where a site has them, without two lines that only the lab needs.
      site.host.administer(
          """
          rm /etc/default/slurm-compat
          mkdir -p /etc/slurm; cp /lab/etc/{slurm,gres,topology}.conf /etc/slurm; sed -Ei '/^(PluginDir|FirstJobId)/d' /etc/slurm/slurm.conf
          cd; cp %s .; mkdir old-packages new-packages
          cp /opt/project/it/target/debian/bullseye/debs/libslurm36_*.deb old-packages
          cp /opt/project/it/target/debian/bookworm/debs/libslurm38_*.deb new-packages
          """
              .formatted(Packages.inLab(deb)));

      Transcript.of("docs/for-administrators.md")
          .follow((asRoot, script) -> site.host.login(asRoot ? ROOT : ALICE, script));
    }
  }

  @Test
  void aContributorFindsTheirWayInAFreshClone() throws IOException {
    Path clone = Packages.of("HEAD").checkout();

    Transcript.of("docs/for-contributors.md")
        .follow((asRoot, script) -> new Result(0, Packages.onThisMachine(clone, script), ""));
  }
}
