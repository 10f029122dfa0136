package org.slurmcompat.matrix.conf;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;

/** Writes a client's slurm.conf: the selected settings, with the gateway in each daemon's place. */
final class ClientSettings {
  static final String MARK = "Written by compat";

  private static final String WIDEST_TREE = "65533";
  private static final String STORAGE = "AccountingStorageType";

  private final SiteConfig site;
  private final SlurmConf conf;
  private final ClientReads reads;
  private final Release release;
  private final ClientSetup setup;
  private final HostPort gateway;
  private final Selection selection;
  private final ConfWriter out;

  ClientSettings(SiteConfig site, ClientReads reads, ClientSetup setup, Selection selection) {
    this.site = site;
    this.conf = site.conf();
    this.reads = reads;
    this.release = reads.release();
    this.setup = setup;
    this.gateway = setup.gateway();
    this.selection = selection;
    this.out = new ConfWriter(release);
  }

  String render() {
    out.comment("%s for Slurm %s commands, from %s.".formatted(MARK, release, conf.file()));
    out.comment("Not for daemons: the controller named here is the gateway.");
    selection.set("ClusterName", site.clusterName());

    controller();
    accounting();
    setup.ownMunged().ifPresentOrElse(this::signAt, () -> selection.set("AuthType", authType()));
    new ClientWording(conf, reads, selection).adapt();
    setup
        .owner()
        .ifPresent(
            uid -> {
              out.comment(
                  "SlurmUser and SlurmdUser name the user, whose gateway must be able to read the credentials.");
              selection.set("SlurmUser", Long.toString(uid));
              selection.set("SlurmdUser", Long.toString(uid));
            });
    selection.writeSettings(out);
    backup();
    if (NodeAliases.areReachableVia(gateway)) {
      aliasedNodes(setup.dynamicNodes());
    } else {
      realNodes();
    }
    setup.plugins().lacking().forEach(lack -> out.comment(lack.comment()));
    selection.writeReasons(out);
    return out.text();
  }

  private void controller() {
    if (gateway.isIpv6() && release.isBefore(Release.V20_11)) {
      throw new IllegalArgumentException(
          "Slurm %s has no IPv6, so it cannot reach a gateway at %s".formatted(release, gateway));
    }
    // The name is only shown, by scontrol ping; the address is what gets dialled.
    String name = site.controllers().get(0).name().replaceFirst(",.*", "");
    selection.set("SlurmctldHost", "%s(%s)".formatted(name, gateway.host()));
    selection.set("SlurmctldPort", Integer.toString(gateway.port()));
    if (gateway.isIpv6() && !site.hasCommunicationParameter("EnableIPv6")) {
      selection.add("CommunicationParameters", "EnableIPv6");
    }
  }

  /** From 23.02 the gateway can tell a command to back off and ask again, which needs no line. */
  private void backup() {
    if (site.controllers().size() > 1 && release.isBefore(Release.V23_02)) {
      out.comment("Commands wait out a takeover only if they know a second controller.");
      out.set("SlurmctldHost", "gateway(%s)".formatted(gateway.host()));
    }
  }

  private void signAt(Path socket) {
    String reason = "these commands sign with MUNGE, for which the gateway stands in";
    selection.drop("CredType", reason);
    selection.drop("AuthInfo", reason);
    selection.keep("AuthType", "auth/munge");
    selection.set("AuthInfo", "socket=" + socket);
    if (site.accounting().isPresent()) {
      selection.set("AccountingStoragePass", socket.toString());
    }
  }

  private String authType() {
    return Stream.concat(Stream.of(site.authType()), site.authAltTypes().stream())
        // A token is the user's choice, by SLURM_JWT, and needs no line here.
        .filter(type -> !type.equals("auth/jwt") && reads.objectionTo("AuthType", type).isEmpty())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s: clients of Slurm %s cannot use AuthType=%s, and the site's gateway believes no credential that the controller would not; start them with 'compat run', or add auth/munge to AuthAltTypes"
                        .formatted(conf.file(), release, site.authType())));
  }

  /** The gateway tells a connection for slurmdbd by its first bytes, and knows the backup. */
  private void accounting() {
    selection.drop(STORAGE, "(accounting_storage/)?(mysql|ctld_relay)", "it is for daemons only");
    if (!selection.has(STORAGE, "accounting_storage/filetxt")) {
      selection.drop(
          "AccountingStorageLoc", "commands use it only with accounting_storage/filetxt");
    }
    selection
        .value(STORAGE)
        .ifPresent(type -> selection.set(STORAGE, Vocabulary.pluginOf(STORAGE, type)));
    site.accounting()
        .ifPresent(
            accounting -> {
              selection.set(STORAGE, "accounting_storage/slurmdbd");
              selection.set("AccountingStorageHost", gateway.host());
              selection.set("AccountingStoragePort", Integer.toString(gateway.port()));
              accounting
                  .mungeSocket()
                  .ifPresent(socket -> selection.keep("AccountingStoragePass", socket.toString()));
            });
  }

  /** Only srun and its kin read the nodes, to find each slurmd. */
  private void aliasedNodes(List<String> dynamicNodes) {
    out.comment("The gateway stands in for each node, and commands dial every node themselves.");
    out.set("SlurmdPort", Integer.toString(NodeAliases.port(gateway.port())));
    out.set("TreeWidth", WIDEST_TREE);
    NodeAliases aliases = new NodeAliases();
    site.nodes().forEach(node -> aliases.addressOf(node.name()));
    dynamicNodes.forEach(aliases::addressOf);
    aliases.writeTo(out);
  }

  /** From another host, only clients that the nodes accept can launch steps. */
  private void realNodes() {
    Stream.of("SlurmdPort", "TreeWidth", "NodeName").forEach(selection::excuse);
    Stream.of("SlurmdPort", "TreeWidth")
        .forEach(key -> conf.value(key).ifPresent(value -> out.set(key, value)));
    for (Entry line : conf.all("NodeName")) {
      List<Entry> attributes = line.attributes().stream().filter(this::leadsToTheNode).toList();
      if (!attributes.isEmpty() || !line.value().equalsIgnoreCase("DEFAULT")) {
        out.record("NodeName", line.value(), attributes);
      }
    }
  }

  private boolean leadsToTheNode(Entry attribute) {
    String name = "NodeName." + attribute.key();
    Optional<String> objection =
        attribute.is("State") && !attribute.value().matches("(?i)CLOUD|FUTURE")
            ? Optional.of("commands use only the states CLOUD and FUTURE")
            : reads.objectionTo(name);
    objection.ifPresent(reason -> selection.leaveOut(name, reason));
    return objection.isEmpty();
  }
}
