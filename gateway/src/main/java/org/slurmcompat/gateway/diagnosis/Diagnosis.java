package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
      if (Wrapping.of(program, given.environment()).isPresent()) {
        found.add(Client.ask(program, given));
      }
    }
    if (found.isEmpty()) {
      throw new IOException(
          "no Slurm command on PATH; name versions with --client and --controller, or files with --target");
    }
    LoginNode node = LoginNode.find(given, slurmConf, found);
    Map<StatedVersion, List<Client>> clients = new LinkedHashMap<>();
    List<Finding> findings = new ArrayList<>();
    Map<Client, Finding> unableToSign = unableToSign(found, node);
    for (Client client : found) {
      client
          .version()
          .ifPresent(
              version -> clients.computeIfAbsent(version, unused -> new ArrayList<>()).add(client));
      if (unableToSign.containsKey(client)) {
        findings.add(unableToSign.get(client));
      } else if (client.version().isEmpty()) {
        findings.add(
            Rules.get("live.client-broken")
                .error(client.program().toString(), "--version fails: " + client.answer()));
      }
    }
    List<Finding> refused =
        SiteNeeds.features(node, clients.keySet().stream().map(StatedVersion::release).toList());
    Sighting sighting = sight(node, found, refused);
    findings.addAll(sighting.findings());
    Optional<Finding> mixed = mixed(clients);
    clients.forEach(
        (version, commands) -> {
          // Wrappers overcome skew and the site's file. Without the plugin, no gateway would help.
          List<Client> exposed =
              commands.stream()
                  .filter(one -> !one.wrapping().isWrapped() && !unableToSign.containsKey(one))
                  .toList();
          if (!exposed.isEmpty()) {
            judge(version.release(), exposed, node, sighting).stream()
                .map(finding -> mixed.isPresent() ? amongOthers(finding) : finding)
                .forEach(findings::add);
          }
        });
    mixed.ifPresent(findings::add);
    findings.addAll(refused);
    for (Map.Entry<StatedVersion, List<Client>> each : clients.entrySet()) {
      findings.addAll(
          SiteNeeds.plugins(node, each.getValue().get(0), each.getKey().release(), sighting));
    }
    Optional<Client> sinfo = named("sinfo", found);
    Trial trial =
        sinfo.isPresent() && Verdict.of(findings).compatible()
            ? Trial.of(sinfo.get(), node)
            : Trial.NONE;
    trial.failure().ifPresent(findings::add);
    List<String> unseen =
        sighting.version().isEmpty()
            ? List.of("The controller's version, which it tells only those whom it lets in.")
            : List.of();
    return new Diagnosis(
        new Verdict(findings.stream().distinct().toList(), unseen),
        clients,
        node.source(),
        sighting.version(),
        sighting.isGateway() || trial.wrapperTookGateway());
  }

  /** A feature that the gateway refuses, such as TLS, may be why there is no verdict. */
  private static Sighting sight(LoginNode node, List<Client> found, List<Finding> refused)
      throws IOException {
    try {
      return Lookout.sight(node, named("scontrol", found));
    } catch (IOException e) {
      throw new IOException(
          Stream.concat(
                  Stream.of(String.valueOf(e.getMessage())), refused.stream().map(Finding::message))
              .collect(Collectors.joining(". ")),
          e);
    }
  }

  /** Each directory of commands is tried once. */
  private static Map<Client, Finding> unableToSign(List<Client> clients, LoginNode node)
      throws IOException {
    Map<Path, Optional<Finding>> tried = new HashMap<>();
    Map<Client, Finding> unable = new HashMap<>();
    for (Client client : clients) {
      Path directory = client.wrapping().client().resolveSibling(".");
      Optional<Finding> finding =
          tried.containsKey(directory)
              ? tried.get(directory)
              : MungePlugin.lacking(client, node.site(), node.programs());
      tried.put(directory, finding);
      finding.ifPresent(lack -> unable.put(client, lack));
    }
    return unable;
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

  /** compat run sets up one release, that of the first command, and the user may be under it. */
  private static Finding amongOthers(Finding finding) {
    return finding.rule().id().startsWith("window.")
        ? finding.withRemedy(
            "Take these commands off PATH, or put wrappers of them first on it (compat wrap).")
        : finding;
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

  private static Optional<Client> named(String name, List<Client> clients) {
    return clients.stream().filter(client -> client.name().equals(name)).findFirst();
  }

  private static String describe(List<Client> commands) {
    String first = commands.get(0).program().toString();
    return commands.size() == 1 ? first : "%s and %d more".formatted(first, commands.size() - 1);
  }
}
