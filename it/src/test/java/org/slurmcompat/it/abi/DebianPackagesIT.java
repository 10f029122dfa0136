package org.slurmcompat.it.abi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.Suite.BOOKWORM;
import static org.slurmcompat.it.lab.Suite.BULLSEYE;
import static org.slurmcompat.it.lab.Suite.TRIXIE;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.it.lab.DebianPackages;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Suite;

/** Debian's real builds of 20.11, 22.05 and 24.11. */
class DebianPackagesIT {
  private Workshop shop;

  @BeforeEach
  void open(@TempDir Path directory) {
    shop = new Workshop(directory);
  }

  @ParameterizedTest
  @CsvSource({"BULLSEYE, BOOKWORM", "BOOKWORM, TRIXIE", "TRIXIE, BULLSEYE"})
  void countsEqualAbidiffs(Suite from, Suite to) throws Exception {
    for (String name : List.of("libslurmfull.so", "libslurm.so")) {
      String pair =
          DebianPackages.of(from).library(name) + " " + DebianPackages.of(to).library(name);

      Outcome ours = shop.check("abi diff " + pair);

      assertThat(ours.counts()).as(name).isEqualTo(Abidiff.of(shop, "--stat " + pair).counts());
      assertThat(ours.errors()).isNotEmpty();
      assertThat(ours.unseen()).singleElement().asString().contains("no debug data");
    }
  }

  @Test
  void theGateFailsAnUpgradeUnderAConsumerOfTheOldLibrary() throws Exception {
    buildConsumer(BOOKWORM);

    Outcome outcome =
        shop.check(gate(BOOKWORM, TRIXIE) + " --consumer ./monitor --controller 22.05.8");

    assertThat(outcome.json().get("title").asText()).contains("Slurm 22.05.8", "Slurm 24.11.5");
    assertThat(outcome.errors())
        .containsExactlyInAnyOrder(
            "window.client-newer commands",
            "window.state state files",
            "library.soname monitor",
            "abi.soname libslurm.so.38");
    assertThat(outcome.field("library.soname monitor", "remedy")).contains("against Slurm 24.11");
  }

  @ParameterizedTest
  @EnumSource
  void theGatePassesAReleaseAgainstItself(Suite suite) throws Exception {
    buildConsumer(suite);
    DebianPackages packages = DebianPackages.of(suite);
    String unpackedToPacked = "gate --from " + packages.root() + " --to " + packages.debs();

    Outcome outcome = shop.check(unpackedToPacked);

    assertThat(outcome.json().get("findings")).isEmpty();
    assertThat(outcome.json().at("/summary/libraries").asInt()).isGreaterThanOrEqualTo(3);
    String unpacked = "gate --from %1$s --to %1$s --consumer ./monitor".formatted(packages.root());
    assertThat(shop.check(unpacked).json().get("findings")).isEmpty();
  }

  @Test
  void aScanOfSlurmItselfNamesItsProgramsAndNotItsPlugins() throws Exception {
    String root = " --root " + DebianPackages.of(BOOKWORM).root() + " /usr";

    assertThat(shop.check("check --target 22.05.11" + root).errors()).isEmpty();
    assertThat(shop.check("check --target 24.11" + root).errors())
        .contains("window.client-too-old /usr/bin/squeue", "window.state /usr/sbin/slurmctld-wlm")
        .allMatch(finding -> finding.startsWith("window."));
  }

  @Test
  void anUpgradedRootAnswersOnlyForItsState() throws Exception {
    String root = " --upgrade --root " + DebianPackages.of(BULLSEYE).root();

    assertThat(shop.check("check --target 24.11" + root).errors())
        .containsExactly("window.state state files");
    assertThat(shop.check("check --target 22.05" + root).errors()).isEmpty();
  }

  /** The numbers are left out of the comparison, since Debian's updates move them. */
  @Test
  void theGateOnAWholeSitePrintsWhatTheDocsShow() throws Exception {
    shop.sh(
        "ln -s %s debian-12; ln -s %s debian-13"
            .formatted(
                DebianPackages.ofSite(BOOKWORM).debs(), DebianPackages.ofSite(TRIXIE).debs()));

    String text = shop.compat("gate --from ./debian-12 --to ./debian-13 -o ./all.json").out();

    assertThat(text.lines().count()).isLessThanOrEqualTo(60);
    assertThat(Files.readString(Lab.root().resolve("docs/gate.md")).replaceAll("\\d+", "N"))
        .contains(text.replaceAll("\\d+", "N"));
    assertThat(
            new ObjectMapper()
                .readTree(shop.directory().resolve("all.json").toFile())
                .at("/summary/errors")
                .asInt())
        .isGreaterThan(3000);
  }

  @Test
  void waivingTheSonameLeavesNothingOfItsLibrary() throws Exception {
    shop.write(
        "w.toml",
        "version = 1\nwaiver = [{rule = 'abi.soname', subject = 'libslurm.so.38', reason = 'Rebuilt'}]");
    String gate = "gate --waivers ./w.toml --from %s --to %s";

    Outcome outcome =
        shop.check(
            gate.formatted(
                DebianPackages.of(BOOKWORM).library("libslurm.so"),
                DebianPackages.of(TRIXIE).library("libslurm.so")));

    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.json().get("waived").size()).isGreaterThan(90);
  }

  private void buildConsumer(Suite suite) throws Exception {
    shop.sh(
        "program monitor %s -Wl,--allow-shlib-undefined 2>&1 <<<'%s'"
            .formatted(
                DebianPackages.of(suite).library("libslurm.so"),
                """
                void slurm_init(char *); int slurm_load_jobs(long, void *, int);
                int main(void) { void *jobs; slurm_init(0); return slurm_load_jobs(0, &jobs, 0); }
                """));
  }

  private static String gate(Suite from, Suite to) throws IOException {
    return "gate --from " + debs(from) + " --to " + debs(to);
  }

  private static String debs(Suite suite) throws IOException {
    try (Stream<Path> files = Files.list(DebianPackages.of(suite).debs())) {
      return files.map(Path::toString).sorted().collect(Collectors.joining(" "));
    }
  }
}
