package org.slurmcompat.gateway.personal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.gateway.lifecycle.StateDirectory;
import org.slurmcompat.matrix.SlurmCommands;

class WrappersTest {
  private static final Product PRODUCT = new Product(Path.of(System.getProperty("project.root")));

  @TempDir Path directory;

  private Path client(String name, String... commands) throws IOException {
    Path bin = Files.createDirectories(directory.resolve(name));
    for (String command : commands) {
      Files.writeString(bin.resolve(command), "#!/bin/sh\nprintf '%s|' \"$SLURM_CONF\" \"$@\"\n")
          .toFile()
          .setExecutable(true);
    }
    return bin;
  }

  /** The way is written here as compat prepare would, so that no cluster is needed. */
  @Test
  void aWrapperRunsItsCommandWhateverThePathsAndArgumentsHold() throws Exception {
    Path bin = client("it's $(a) \"client\" *", "squeue");
    Path into = directory.resolve("`wrappers` & co");
    Path conf = Files.createFile(directory.resolve("slurm.conf"));
    Wrappers.write(PRODUCT, bin, into, conf, null);
    Path scope = scope();
    Way.direct(conf).write(scope, "|%s||%s".formatted(bin, conf), List.of());
    ProcessBuilder run = new ProcessBuilder(into.resolve("squeue").toString(), "a  b", "", "$HOME");
    run.environment().clear();
    run.environment().put("COMPAT_RUNTIME_DIR", directory.toString());

    assertThat(run.redirectErrorStream(true).start().getInputStream())
        .hasContent(conf + "|a  b||$HOME|");
  }

  private Path scope() throws IOException {
    String host = Files.readAllLines(Path.of("/proc/sys/kernel/hostname")).get(0);
    return Files.createDirectory(
        StateDirectory.ownFolderIn(directory)
            .resolve(host + "@" + Files.getAttribute(directory, "unix:gid")));
  }

  @Test
  void wrappingAgainRemovesOnlyOurOwnWrappersOfCommandsThatAreGone() throws IOException {
    Path into = client("into", "sprio");
    Wrappers.write(PRODUCT, client("new", "squeue", "swait"), into, null, null);

    Wrappers.write(PRODUCT, client("old", "squeue"), into, null, null);

    assertThat(into.toFile().list())
        .containsExactlyInAnyOrder(".compat-wrappers", "sprio", "squeue");
    assertThatThrownBy(() -> Wrappers.write(PRODUCT, into, directory.resolve("more"), null, null))
        .hasMessageContaining("holds wrappers");
  }

  @Test
  void aPrefixIsToldFromItsCommands() throws IOException {
    Path bin = client("prefix/bin", "sinfo");

    assertThatThrownBy(
            () -> Wrappers.write(PRODUCT, bin.getParent(), directory.resolve("into"), null, null))
        .hasMessageEndingWith("name " + bin);
  }

  @Test
  void jobsFindEveryCommand() {
    assertThat(PRODUCT.nodeCommands().toFile().list())
        .filteredOn(name -> !name.startsWith("."))
        .containsExactlyInAnyOrderElementsOf(SlurmCommands.NAMES);
  }
}
