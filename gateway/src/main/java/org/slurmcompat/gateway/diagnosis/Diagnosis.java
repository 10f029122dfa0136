package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmCommands;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.ConfCheck;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.software.Windows;

/**
 * The state of a login node.
 *
 * @param clients the commands on PATH, by version
 * @param source the slurm.conf, or the server that hands it out
 * @param controller its version, where that could be learnt
 */
public record Diagnosis(
    Verdict verdict,
    Map<StatedVersion, List<Client>> clients,
    String source,
    Optional<StatedVersion> controller,
    boolean throughGateway) {
  /**
   * Diagnoses the host as its environment describes it.
   *
   * @param slurmConf in place of the one that the commands would find
   * @throws IOException if there is too little for a verdict
   */
  public static Diagnosis of(Programs given, @Nullable Path slurmConf) throws IOException {
    List<Client> found = new ArrayList<>();
    for (Path program : SlurmCommands.onPath(given.environment())) {
      found.add(Client.ask(program, given));
    }
    if (found.isEmpty()) {
      throw new IOException(
          "no Slurm command on PATH; name versions with --client and --controller, or files with --target");
    }
    LoginNode node = LoginNode.find(given, slurmConf, found);
    Map<StatedVersion, List<Client>> clients = new LinkedHashMap<>();
    List<Finding> findings = new ArrayList<>();
    for (Client client : found) {
      client
          .version()
          .ifPresentOrElse(
              version -> clients.computeIfAbsent(version, unused -> new ArrayList<>()).add(client),
              () -> findings.add(broken(client, "--version", client.answer())));
    }
    Optional<MungeCommand> munge = node.munge();
    Sighting sighting =
        munge.isPresent()
            ? Sighting.of(node.controllers(), munge.get(), given.timeout())
            : WithoutMunge.sight(node, named("scontrol", found));
    findings.addAll(sighting.findings());
    clients.forEach(
        (version, commands) -> findings.addAll(judge(version.release(), commands, node, sighting)));
    mixed(clients).ifPresent(findings::add);
    if (Verdict.of(findings).compatible()) {
      trial(node, found).ifPresent(findings::add);
    }
    List<String> unseen =
        sighting.version().isEmpty()
            ? List.of("The controller's version, which it tells only those whom it lets in.")
            : List.of();
    return new Diagnosis(
        new Verdict(findings.stream().distinct().toList(), unseen),
        clients,
        node.source(),
        sighting.version(),
        sighting.isGateway());
  }

  private static List<Finding> judge(
      Release release, List<Client> commands, LoginNode node, Sighting sighting) {
    List<Finding> findings = new ArrayList<>();
    sighting
        .version()
        .filter(unused -> !sighting.isGateway())
        .flatMap(controller -> Windows.client(describe(commands), release, controller.release()))
        .ifPresent(findings::add);
    node.site()
        .ifPresent(site -> findings.addAll(ConfCheck.forCommands(site.conf(), release).findings()));
    return findings;
  }

  private static Optional<Finding> mixed(Map<StatedVersion, List<Client>> clients) {
    if (clients.keySet().stream().map(StatedVersion::release).distinct().count() < 2) {
      return Optional.empty();
    }
    String list =
        clients.entrySet().stream()
            .map(entry -> describe(entry.getValue()) + ": " + entry.getKey())
            .collect(Collectors.joining("; "));
    return Optional.of(Rules.get("live.mixed-clients").warning("PATH", list));
  }

  /** Where no rule objects, a real command has the last word. */
  private static Optional<Finding> trial(LoginNode node, List<Client> clients) throws IOException {
    Optional<Client> sinfo = named("sinfo", clients);
    if (sinfo.isEmpty()) {
      return Optional.empty();
    }
    Programs.Output output = node.programs().run(sinfo.get().program(), "--summarize");
    return output.succeeded()
        ? Optional.empty()
        : Optional.of(broken(sinfo.get(), "--summarize", output.firstLine()));
  }

  private static Optional<Client> named(String name, List<Client> clients) {
    return clients.stream().filter(client -> client.name().equals(name)).findFirst();
  }

  private static Finding broken(Client client, String argument, String answer) {
    return Rules.get("live.client-broken")
        .error(client.program().toString(), argument + " fails: " + answer);
  }

  private static String describe(List<Client> commands) {
    String first = commands.get(0).program().toString();
    return commands.size() == 1 ? first : "%s and %d more".formatted(first, commands.size() - 1);
  }
}
