package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;

/** Chooses the lines of a client's slurm.conf: what commands read, in their release's words. */
final class ClientSettings {
  static final String MARK = "Written by compat";

  /** Keys that some command reads, and whose values suit every release that has the key. */
  private static final List<String> COPIED =
      words(
          """
          SlurmUser SlurmdUser AuthInfo MessageTimeout TCPTimeout SlurmctldTimeout
          GresTypes MaxArraySize MinJobAge PrivateData TrackWCKey DisableRootJobs TmpFS
          PriorityFlags PriorityWeightAge PriorityWeightAssoc PriorityWeightFairshare
          PriorityWeightJobSize PriorityWeightPartition PriorityWeightQOS PriorityWeightTRES
          PropagatePrioProcess PropagateResourceLimits PropagateResourceLimitsExcept
          ScronParameters DataParserParameters LicenseParameters AllowSpecResourcesUsage
          LaunchParameters InteractiveStepOptions SallocDefaultCommand X11Parameters MpiParams
          SrunPortRange SrunProlog SrunEpilog BatchStartTimeout EioTimeout GetEnvTimeout
          JobFileAppend KillOnBadExit KillWait WaitTime ResumeTimeout SuspendTimeout
          BcastExclude SlurmdSpoolDir RebootProgram SuspendProgram ResumeProgram
          """);

  /** Lists of plugins or flags, from which a release gets the items that it has. */
  private static final List<String> FILTERED =
      words(
          """
          CredType SelectTypeParameters TaskPlugin ProctrackType JobAcctGatherType CpuFreqGovernors
          """);

  private static final String WIDEST_TREE = "65533";

  private static final Pattern PREEMPTS = Pattern.compile("(?i)cancel|requeue|suspend|checkpoint");

  private final SiteConfig site;
  private final SlurmConf conf;
  private final Release release;
  private final HostPort gateway;
  private final ConfWriter out;

  ClientSettings(SiteConfig site, Release release, HostPort gateway) {
    this.site = site;
    this.conf = site.conf();
    this.release = release;
    this.gateway = gateway;
    this.out = new ConfWriter(release);
  }

  static boolean isLua(String filter) {
    return Vocabulary.pluginName("cli_filter", filter).equals("cli_filter/lua");
  }

  String render(boolean withLuaFilter, List<String> dynamicNodes) {
    out.comment("%s for Slurm %s commands, from %s.".formatted(MARK, release, conf.file()));
    out.comment("Not for daemons: the controller named here is the gateway.");
    out.set("ClusterName", site.clusterName());
    controller();
    out.set("AuthType", authType());
    COPIED.forEach(this::copy);
    FILTERED.forEach(key -> out.set(key, known(key)));
    scheduling();
    launching();
    filters(withLuaFilter);
    accounting();
    if (NodeAliases.areReachableVia(gateway)) {
      aliasedNodes(dynamicNodes);
    } else {
      realNodes();
    }
    return out.text();
  }

  private void controller() {
    if (gateway.isIpv6() && release.isBefore(Release.V20_11)) {
      throw new IllegalArgumentException(
          "Slurm %s has no IPv6, so it cannot reach a gateway at %s".formatted(release, gateway));
    }
    // The name is only shown, by scontrol ping; the address is what gets dialled.
    String name = site.controllers().get(0).name().replaceFirst(",.*", "");
    out.set("SlurmctldHost", "%s(%s)".formatted(name, gateway.host()));
    out.set("SlurmctldPort", Integer.toString(gateway.port()));

    List<String> flags =
        new ArrayList<>(only("CommunicationParameters", "NoInAddrAny|keepalive.*"));
    if (gateway.isIpv6() || site.hasCommunicationParameter("EnableIPv6")) {
      flags.add("EnableIPv6");
    }
    out.set("CommunicationParameters", flags);
  }

  private String authType() {
    return Stream.concat(Stream.of(site.authType()), site.authAltTypes().stream())
        // A token is the user's choice, by SLURM_JWT, and needs no line here.
        .filter(type -> !type.equals("auth/jwt") && has("AuthType", type))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s: clients of Slurm %s cannot use AuthType=%s; add auth/munge to AuthAltTypes"
                        .formatted(conf.file(), release, site.authType())));
  }

  private void scheduling() {
    // From 23.11 scontrol needs the plugin to read a topology; earlier commands never load one.
    List<String> topology =
        release.isAtLeast(Release.V23_11) ? known("TopologyPlugin") : List.<String>of();
    out.set("TopologyPlugin", topology);

    // No command chooses nodes, so cons_tres can stand in for a selector that the release lacks or,
    // as with linear beside a tree, refuses.
    conf.value("SelectType")
        .map(type -> has("SelectType", type) && topology.isEmpty() ? type : "cons_tres")
        .ifPresent(type -> out.set("SelectType", Vocabulary.pluginName("select", type)));

    // Weights without a type are from a release whose default is multifactor.
    boolean weighted =
        conf.entries().stream()
            .anyMatch(entry -> entry.key().toLowerCase(Locale.ROOT).startsWith("priorityweight"));
    conf.value("PriorityType")
        .or(() -> weighted ? Optional.of("multifactor") : Optional.empty())
        .map(type -> has("PriorityType", type) ? type : "multifactor")
        .ifPresent(type -> out.set("PriorityType", Vocabulary.pluginName("priority", type)));

    // Slurm accepts a type only together with a mode that preempts.
    List<String> modes = known("PreemptMode");
    List<String> types = only("PreemptType", "(preempt/)?(qos|partition_prio)");
    if (modes.stream().anyMatch(PREEMPTS.asMatchPredicate()) && !types.isEmpty()) {
      out.set("PreemptType", Vocabulary.pluginName("preempt", types.get(0)));
      out.set("PreemptMode", modes);
    } else {
      out.set("PreemptMode", only("PreemptMode", "gang"));
    }
  }

  private void launching() {
    out.set(
        "SchedulerParameters",
        only("SchedulerParameters", "s(alloc|batch)_wait_nodes|disable_het(ero|job)_steps"));
    out.set("SlurmctldParameters", only("SlurmctldParameters", "enable_stepmgr"));
    out.set(
        "TaskPluginParam",
        only("TaskPluginParam", "none|verbose|sockets|cores|threads|autobind=.*"));
    // The client's build decides which PMIx it has, so the site's version number is left off.
    known("MpiDefault").forEach(type -> out.set("MpiDefault", type.replaceAll("^mpi/|_v\\d$", "")));
    conf.value("BcastParameters")
        .or(() -> conf.value("SbcastParameters"))
        .ifPresent(
            value ->
                out.set(
                    release.isAtLeast(Release.V21_08) ? "BcastParameters" : "SbcastParameters",
                    value));
  }

  private void filters(boolean withLuaFilter) {
    List<String> kept =
        known("CliFilterPlugins").stream().filter(name -> withLuaFilter || !isLua(name)).toList();
    out.set("CliFilterPlugins", kept);
    conf.items("CliFilterPlugins").stream()
        .filter(name -> !kept.contains(name) && !name.endsWith("none"))
        .forEach(name -> out.comment("Left out, as these clients cannot load it: filter " + name));
    out.comment("The site's SPANK plugins are built for the site's release.");
    out.set("PlugStackConfig", "/dev/null");
  }

  /** The gateway tells a connection for slurmdbd by its first bytes, and knows the backup. */
  private void accounting() {
    site.accounting()
        .ifPresent(
            accounting -> {
              out.set("AccountingStorageType", "accounting_storage/slurmdbd");
              out.set("AccountingStorageHost", gateway.host());
              out.set("AccountingStoragePort", Integer.toString(gateway.port()));
              accounting
                  .mungeSocket()
                  .ifPresent(socket -> out.set("AccountingStoragePass", socket.toString()));
            });
    // Other stores of completed jobs have passwords, which no client file should spread.
    if (!only("JobCompType", "(jobcomp/)?filetxt").isEmpty()) {
      out.set("JobCompType", "jobcomp/filetxt");
      copy("JobCompLoc");
    }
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
    copy("SlurmdPort");
    copy("TreeWidth");
    for (Entry line : conf.all("NodeName")) {
      List<Entry> attributes =
          line.attributes().stream()
              .filter(
                  entry ->
                      Stream.of("NodeAddr", "NodeHostname", "Port").anyMatch(entry::is)
                          || (entry.is("State") && entry.value().equalsIgnoreCase("CLOUD")))
              .toList();
      if (!attributes.isEmpty() || !line.value().equalsIgnoreCase("DEFAULT")) {
        out.record("NodeName", line.value(), attributes);
      }
    }
  }

  private void copy(String key) {
    conf.value(key).ifPresent(value -> out.set(key, value));
  }

  private boolean has(String key, String item) {
    return Vocabulary.item(key, item).filter(row -> row.worksIn(release)).isPresent();
  }

  /** The site's items that the release has. */
  private List<String> known(String key) {
    return conf.items(key).stream().filter(item -> has(key, item)).toList();
  }

  /** The site's items that commands read, from a list that is mostly for daemons. */
  private List<String> only(String key, String pattern) {
    return conf.items(key).stream().filter(item -> item.matches("(?i)" + pattern)).toList();
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+"));
  }
}
