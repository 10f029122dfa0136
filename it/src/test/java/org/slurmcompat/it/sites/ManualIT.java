package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.UserClient;

/** Follows the manual's paths for newcomers word for word, with the packages of this commit. */
class ManualIT {
  @Test
  void aUserGetsFromTheErrorToAJob() throws IOException {
    Path tarball = Packages.of("HEAD").file(".tar.gz");
    try (Cluster site = Cluster.start(Installation.named("22.05"), Spec.DEFAULT)) {
      site.own().output(ROOT, "install -o alice %s /home/alice".formatted(Packages.inLab(tarball)));
      String commands = UserClient.commands(site, Installation.named("24.11"));
      Shell user =
          site.own().with("PATH", commands + ":/usr/bin:/bin").with("JAVA_HOME", "/nowhere");

      Transcript.of("docs/for-users.md")
          .follow((asRoot, script) -> user.run(asRoot ? ROOT : ALICE, script));
    }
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

  @Test
  void theProductPrintsTheMessagesThatTroubleshootingQuotes() throws IOException {
    String page = Files.readString(Lab.root().resolve("docs/troubleshooting.md"));
    String sources =
        Packages.onThisMachine(
            Lab.root(), "git ls-files -z '*/src/main/*.java' libexec/enter ':!it' | xargs -0 cat");
    List<String> stretches =
        page.substring(page.indexOf("## Messages of slurm-compat"))
            .lines()
            .filter(line -> line.startsWith("| `"))
            .flatMap(row -> Stream.of(row.substring(3, row.indexOf("` |")).split("`, `|…", -1)))
            .map(String::strip)
            .toList();

    assertThat(stretches).isNotEmpty().filteredOn(stretch -> !sources.contains(stretch)).isEmpty();
  }
}
