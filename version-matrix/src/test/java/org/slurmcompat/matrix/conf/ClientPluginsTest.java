package org.slurmcompat.matrix.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.matrix.Release.V19_05;
import static org.slurmcompat.matrix.Release.V24_11;
import static org.slurmcompat.matrix.Release.V26_05;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.conf.ClientPlugins.Lack;
import org.slurmcompat.matrix.rules.Severity;

class ClientPluginsTest {
  private static final HostPort GATEWAY = new HostPort("127.0.0.1", 6827);
  private static final Lack PYXIS = new Lack(true, "/site/spank_pyxis.so");
  private static final Lack X11 = new Lack(false, "x11.so");

  @TempDir Path directory;
  private SiteConfig site;

  @BeforeEach
  void aSiteWithTwoPlugins() throws IOException {
    site = ConfFiles.site(directory, "");
    write("plugstack.conf", "include plugstack.conf.d/*.conf\noptional x11.so # old\n");
    write("plugstack.conf.d/pyxis.conf", "required /site/spank_pyxis.so runtime_path=/run\n");
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.writeString(directory.resolve(name), text);
  }

  @Test
  void withoutAStackTheFileLoadsNothingAndSaysWhatItLacks() throws IOException {
    ClientConfig config = ClientConfig.of(site, V24_11, GATEWAY);

    assertThat(config.files()).containsOnlyKeys("slurm.conf");
    assertThat(config.slurmConf()).contains("\nPlugStackConfig=/dev/null\n");
    assertThat(Lack.notedIn(config.slurmConf())).containsExactly(PYXIS, X11);
    assertThat(PYXIS.finding("", V24_11).severity()).isEqualTo(Severity.WARNING);
    assertThat(X11.finding("", V24_11).severity()).isEqualTo(Severity.NOTE);
  }

  @Test
  void aReleaseGetsItsOwnStackInOneFileAndWhatTheSiteRequiresStaysRequired() throws IOException {
    write("plugstack-24.11.conf", "include builds/24.11.conf\n");
    write("builds/24.11.conf", "optional /builds/spank_pyxis-24.11.so a=1\tb=2\n");

    ClientConfig config = ClientConfig.of(site, V24_11, GATEWAY);

    assertThat(config.files().get("plugstack.conf"))
        .endsWith(".\nrequired /builds/spank_pyxis-24.11.so a=1 b=2\n");
    assertThat(config.slurmConf()).doesNotContain("PlugStackConfig");
    assertThat(Lack.notedIn(config.slurmConf())).containsExactly(X11);
    assertThat(ClientPlugins.of(site.conf(), V26_05, null).lacking()).contains(PYXIS);
    assertThat(ClientPlugins.survey(site.conf(), null))
        .singleElement()
        .asString()
        .contains("24.05, 25.05", PYXIS.plugin());
  }

  @Test
  void theUsersStackComesBeforeTheSites() throws IOException {
    write("plugstack-24.11.conf", "required /builds/spank_pyxis.so\n");
    Path own = write("mine/plugstack-24.11.conf", "required /mine/other.so\n");

    ClientPlugins plugins = ClientPlugins.of(site.conf(), V24_11, own.getParent());

    assertThat(plugins.stack()).hasValue(own);
    assertThat(plugins.lacking()).containsExactly(PYXIS, X11);
    assertThat(plugins.sources()).contains(own, directory.resolve("plugstack.conf.d"));
  }

  @Test
  void theOldestReleaseIsGivenThePath() throws IOException {
    Path stack = write("plugstack-19.05.conf", "required /builds/spank_pyxis.so\n");

    assertThat(ClientConfig.of(site, V19_05, GATEWAY).slurmConf())
        .contains("\nPlugStackConfig=" + stack + "\n");
  }

  @Test
  void theClustersOwnReleaseGetsTheSitesPluginsByTheirWholePath() throws IOException {
    Path plugin = write("lib/x11.so", "");
    site = ConfFiles.site(directory, "PluginDir=/absent:" + plugin.getParent());

    ClientPlugins plugins = ClientPlugins.of(site.conf(), V24_11, null, true);

    assertThat(plugins.lacking()).isEmpty();
    assertThat(plugins.loaded())
        .map(PlugStack.Plugin::path)
        .containsExactly(PYXIS.plugin(), plugin.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Required /builds/a.so\n",
        "required /builds/a.so\r\n",
        "required\n",
        "include plugstack-24.11.conf\n"
      })
  void aLineThatSlurmWouldSkipOrDieOfIsNamed(String line) throws IOException {
    Path stack = write("plugstack-24.11.conf", line);

    assertThatThrownBy(() -> ClientPlugins.of(site.conf(), V24_11, null))
        .hasMessageStartingWith(stack + ":1: ");
  }

  @Test
  void aDirectoryWithoutStacksIsASlip() {
    assertThatThrownBy(() -> ClientPlugins.requireStacksIn(directory))
        .hasMessageContaining("plugstack-RELEASE.conf");
    assertThatThrownBy(() -> ClientPlugins.directoryIn(Map.of(ClientPlugins.VARIABLE, "/absent")))
        .hasMessageContaining("is no directory");
  }
}
