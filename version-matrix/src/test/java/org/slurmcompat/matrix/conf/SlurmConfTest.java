package org.slurmcompat.matrix.conf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlurmConfTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GresTypes=gpu,fpga",
        "GRESTYPES=gpu,fpga\r\n",
        "\n\n \t grestypes = gpu,fpga  \n\n",
        "GresTypes=\"gpu,fpga\" # réservé à l'équipe",
        "GresTypes=gpu,\\\nfpga\n",
        "GresTypes=gpu,\\  \r\nfpga\r\n",
        "GresTypes=gpu,\\ # more below\nfpga\n",
        "GresTypes=gpu,fpga\\",
        "# not continued \\\nGresTypes=gpu,fpga",
        "GresTypes=old\nGresTypes=gpu,fpga"
      })
  void everySpellingReadsTheSame(String text) throws IOException {
    SlurmConf conf = read(text);
    assertThat(conf.value("GresTypes")).hasValue("gpu,fpga");
    assertThat(conf.slips()).isEmpty();
  }

  @Test
  void aCommentInAnotherEncodingIsStillAComment() throws IOException {
    Path file = Files.writeString(directory.resolve("latin"), "# é\nA=1\n", ISO_8859_1);
    assertThat(SlurmConf.read(file).value("a")).hasValue("1");
  }

  @Test
  void escapesKeepHashesAndBackslashes() throws IOException {
    assertThat(read("A=x\\#y\\\\#comment").value("A")).hasValue("x#y\\");
  }

  @Test
  void theRestOfANodeLineBelongsToTheNode() throws IOException {
    SlurmConf conf = read("\nNodeName=n1 \\\n  Reason=\"bad fan\" state=DOWN\nState=x");
    Entry node = conf.all("nodename").get(0);
    assertThat(node.attribute("Reason").map(Entry::value)).hasValue("bad fan");
    assertThat(node.place().line()).isEqualTo(2);
    assertThat(conf.all("State")).singleElement().matches(entry -> entry.place().line() == 4);
  }

  @Test
  void includesKeepTheirOwnPlaces() throws IOException {
    Path included = write("tern.conf", "\nA=2\n");
    SlurmConf conf = read("ClusterName=Tern\nA=1\ninclude %c.conf # ours\nInclude /dev/null");
    assertThat(conf.entry("A").map(Entry::place)).hasValue(new Place(included, 2));
  }

  @Test
  void aNestedIncludeIsFoundWhereEitherGenerationOfSlurmLooks() throws IOException {
    write("d/one.conf", "Include two.conf\nInclude three.conf");
    write("d/two.conf", "A=1");
    write("three.conf", "B=1");
    assertThat(read("Include d/one.conf").entries())
        .extracting(Entry::key)
        .containsExactly("A", "B");

    write("two.conf", "A=2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("Include d/one.conf"))
        .withMessageContaining("one.conf:1: Include means");
  }

  @Test
  void absoluteIncludesOfAnImageStayInTheImage() throws IOException {
    write("etc/more.conf", "A=1");
    Path file = write("etc/slurm.conf", "Include /../etc/more.conf");
    assertThat(SlurmConf.read(file, directory).value("A")).hasValue("1");
  }

  @Test
  void whatSlurmRefusesForItsFormIsReadAndNoted() throws IOException {
    write("d/2.conf", "D=1");
    write("d/1.conf", "C=1");
    SlurmConf conf = read("\uFEFFA=1 B=1\n Include d/*.conf");
    assertThat(conf.entries()).extracting(Entry::key).containsExactly("A", "B", "C", "D");
    assertThat(conf.slips()).extracting(slip -> slip.place().line()).containsExactly(1, 1, 2, 2);
  }

  @Test
  void errorsNameFileLineAndCause() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("A=1\nB=\n"))
        .withMessageEndingWith("slurm.conf:2: expected Key=value, found 'B='");
    assertThatIOException()
        .isThrownBy(() -> read("Include gone.conf"))
        .withMessageContainingAll("slurm.conf:1", "gone.conf does not exist");
    assertThatIOException()
        .isThrownBy(() -> SlurmConf.read(directory.resolve("none")))
        .withMessageStartingWith("cannot read " + directory.resolve("none"));
  }

  @Test
  void includeLoopsEnd() throws IOException {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("Include ./slurm.conf"))
        .withMessageContaining("includes itself");
    for (int level = 0; level < 14; level++) {
      write("f" + level, "Include f%d\n".formatted(level + 1).repeat(8));
    }
    write("f14", "");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("Include f0"))
        .withMessageContaining("more than 10000 files");
  }

  @Test
  void anOversizedFileIsRefused() throws IOException {
    Path file = directory.resolve("huge");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(1L << 32);
    }
    assertThatIOException().isThrownBy(() -> SlurmConf.read(file)).withMessageContaining("32 MiB");
  }

  @Test
  void theEnvironmentNamesTheFile() throws IOException {
    assertThat(SlurmConf.locate(Map.of("SLURM_CONF", "/a/b.conf"))).isEqualTo(Path.of("/a/b.conf"));
  }

  private SlurmConf read(String text) throws IOException {
    return ConfFiles.read(directory, text);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.writeString(directory.resolve(name), text);
  }
}
