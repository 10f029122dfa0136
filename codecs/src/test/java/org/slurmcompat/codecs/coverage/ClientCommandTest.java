package org.slurmcompat.codecs.coverage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.coverage.ClientCommand.Fate;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmCommands;

/** The list of commands against the layouts. CommandsIT holds it against real Slurm. */
class ClientCommandTest {
  private static final Layouts LAYOUTS = Layouts.shipped();

  @Test
  void aTranslatedCommandHasALayoutForEachRequestThatItsReleaseHas() {
    assertThat(withFate(Fate.TRANSLATED))
        .allSatisfy(
            command -> {
              assertThat(releasesOf(command)).noneMatch(command::isLackedBy);
              assertThat(command.requests()).isSubsetOf(LAYOUTS.messageNames());
            });
  }

  @Test
  void anyOtherHasNoLayoutAndGivesItsReason() {
    assertThat(withFate(Fate.REFUSED, Fate.BYPASSES))
        .allSatisfy(
            command -> {
              assertThat(command.note()).endsWith(".");
              for (String request : command.requests()) {
                assertThat(request).isNotIn(LAYOUTS.messageNames());
                assertThat(releasesOf(command))
                    .allMatch(
                        release ->
                            LAYOUTS.table("MessageType").entry(request, release).isPresent());
              }
            });
  }

  @Test
  void everyRequestWithALayoutIsSentByAListedCommand() {
    List<String> listed =
        ClientCommand.ALL.stream().flatMap(command -> command.requests().stream()).toList();

    assertThat(LAYOUTS.messageNames())
        .filteredOn(
            name ->
                Stream.of(Release.values())
                    .flatMap(release -> LAYOUTS.message(name, release).stream())
                    .anyMatch(MessageLayout::isRequest))
        .filteredOn(name -> !listed.contains(name))
        // Any command may begin by fetching its configuration.
        .containsExactly("REQUEST_CONFIG");
  }

  @Test
  void everyProgramThatCompatLooksForIsListedOnce() {
    List<String> names = ClientCommand.ALL.stream().map(ClientCommand::name).toList();

    assertThat(names).doesNotHaveDuplicates();
    assertThat(names.stream().map(name -> name.replaceFirst(" .*", "")))
        .containsAll(SlurmCommands.NAMES);
  }

  @Test
  void theManualsPageIsCurrent() throws IOException {
    assertThat(Files.readString(Path.of(System.getProperty("project.root"), "docs/commands.md")))
        .withFailMessage("run: bin/compat matrix --commands > docs/commands.md")
        .isEqualTo(CommandsPage.render());
  }

  private static List<ClientCommand> withFate(Fate... fates) {
    return ClientCommand.ALL.stream()
        .filter(command -> List.of(fates).contains(command.fate()))
        .toList();
  }

  private static List<Release> releasesOf(ClientCommand command) {
    return Stream.of(Release.values()).filter(command.releases()::contains).toList();
  }
}
