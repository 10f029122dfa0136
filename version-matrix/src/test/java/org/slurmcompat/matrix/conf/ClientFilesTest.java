package org.slurmcompat.matrix.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.matrix.conf.ClientKeysTest.reasonsIn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;

class ClientFilesTest {
  private static final String LUA = "CliFilterPlugins=lua";

  @TempDir Path directory;

  @Test
  void theLuaFilterTravelsWithTheConfiguration() throws IOException {
    Files.writeString(directory.resolve("cli_filter.lua"), "-- policy");

    assertThat(config(LUA, Release.V24_11).files()).containsEntry("cli_filter.lua", "-- policy");
    assertThat(reasonsIn(config(LUA, Release.V20_11).slurmConf()).get(LUA))
        .contains("only where they were built to");
    assertThat(reasonsIn(config(LUA, Release.V19_05).slurmConf()).get(LUA))
        .contains("Slurm 19.05 does not have it");
  }

  @Test
  void aFilterElsewhereIsNamedOrElseCopied() throws IOException {
    Files.writeString(directory.resolve("cli_filter.lua"), "-- not in use");
    Path script = Files.writeString(directory.resolve("policy.lua"), "-- policy");
    String named = "CliFilterParameters=cli_filter_lua_path=" + script;

    ClientConfig newer = config(LUA + "\n" + named, Release.V26_05);
    assertThat(newer.slurmConf().lines()).contains(LUA, named);
    assertThat(newer.files()).containsOnlyKeys("slurm.conf");

    ClientConfig older = config(LUA + "\n" + named, Release.V25_05);
    assertThat(older.slurmConf().lines()).contains(LUA).doesNotContain(named);
    assertThat(older.files()).containsEntry("cli_filter.lua", "-- policy");
  }

  @Test
  void aFilterThatCannotBeReadIsLeftOutForThatReason() throws IOException {
    assertThat(reasonsIn(config(LUA, Release.V24_11).slurmConf()).get(LUA))
        .contains("cannot read " + directory.resolve("cli_filter.lua"));
  }

  @Test
  void aReleaseGetsTheOtherFilesThatItReads() throws IOException {
    for (String name :
        List.of("oci.conf", "scrun.lua", "topology.yaml", "plugstack.conf", "gres.conf")) {
      Files.writeString(directory.resolve(name), "the site's " + name);
    }

    assertThat(config("", Release.V22_05).files()).containsOnlyKeys("slurm.conf");
    ClientConfig config = config("", Release.V25_05);
    assertThat(config.files())
        .containsOnlyKeys("slurm.conf", "oci.conf", "scrun.lua", "topology.yaml")
        .containsEntry("oci.conf", "the site's oci.conf");
  }

  private ClientConfig config(String lines, Release release) throws IOException {
    return ClientConfig.of(
        ConfFiles.site(directory, lines), release, HostPort.parse(HostPort.DEFAULT_GATEWAY));
  }
}
