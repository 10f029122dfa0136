package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.SlurmCommands;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.rules.Finding;

/**
 * The versions that a running site has, as a login node can learn them.
 *
 * @param slurmds empty, like {@code slurmdbd}, where no command could tell
 * @param slurmConf the site's own file; empty on a configless host
 */
public record Survey(
    StatedVersion controller,
    Optional<StatedVersion> slurmdbd,
    List<StatedVersion> slurmds,
    Map<StatedVersion, List<Client>> clients,
    Optional<Path> slurmConf) {
  private static final Pattern NODE = Pattern.compile("(?m)^(\\d\\d\\.\\d\\d\\S*)\\s*$");
  private static final Pattern SLURMDBD =
      Pattern.compile("(?ms)^SlurmDBD configuration.*?^SLURM_VERSION\\s*=\\s*(\\S+)");

  /**
   * Asks the controller itself, and the rest through the commands on PATH.
   *
   * @throws IOException if the controller's version cannot be learnt
   */
  public static Survey of(Programs given, @Nullable Path slurmConf) throws IOException {
    if (SlurmCommands.onPath(given.environment()).isEmpty()) {
      throw new IOException("no Slurm command on PATH; name today's release with --from");
    }
    Diagnosis found = Diagnosis.of(given, slurmConf);
    if (found.controller().isEmpty()) {
      String why =
          found.verdict().findings().stream().findFirst().map(Finding::message).orElse("no answer");
      throw new IOException(
          "the controller did not tell its version (%s); name it with --from".formatted(why));
    }
    StatedVersion controller = found.controller().get();
    Path source = Path.of(found.source());
    Optional<Path> file = Optional.of(source).filter(Files::isRegularFile);
    Programs programs =
        file.isPresent() ? given.with("SLURM_CONF", source.toAbsolutePath().toString()) : given;
    if (file.isPresent() && ClientConfig.wrote(source)) {
      file = Optional.of(ClientConfig.originOf(source)).filter(Files::isRegularFile);
    }
    List<Client> clients = found.clients().values().stream().flatMap(List::stream).toList();
    return new Survey(
        controller,
        ask(programs, clients, SLURMDBD, "sacctmgr", "show", "configuration").stream().findFirst(),
        ask(programs, clients, NODE, "sinfo", "--all", "--noheader", "--format=%v"),
        found.clients(),
        file);
  }

  private static List<StatedVersion> ask(
      Programs programs, List<Client> clients, Pattern version, String command, String... arguments)
      throws IOException {
    List<StatedVersion> versions = new ArrayList<>();
    for (Client client : clients) {
      if (client.name().equals(command) && versions.isEmpty()) {
        Matcher found = version.matcher(programs.run(client.program(), arguments).text());
        found.results().forEach(it -> versions.add(StatedVersion.parse(it.group(1))));
      }
    }
    return versions.stream().distinct().toList();
  }
}
