package org.slurmcompat.it.lab;

import static org.slurmcompat.it.lab.User.ROOT;

import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmcompat.it.lab.Spec.Feature;
import org.slurmcompat.matrix.Release;

/**
 * A running site: a controller, two nodes, and a login host with the gateway and clients of any
 * release. The cluster's container holds every host as a set of namespaces; a client from another
 * Debian suite gets a container of its own on the login host's network.
 */
public final class Cluster implements AutoCloseable {
  /** Where the gateway listens on the login host. */
  public static final String GATEWAY = "127.0.0.1:7817";

  /** Set for tests, whose gateways end before full compilation would repay its cost. */
  private static final String GATEWAY_JAVA_OPTIONS = System.getProperty("gateway.options", "");

  /** Whether foreign clients go through alice's personal gateway, which only she can use. */
  private static final boolean IS_PERSONAL = "personal".equals(System.getenv("LAB_GATEWAY"));

  private static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin";

  private final Installation installation;
  private final SiteDirectory site;
  private final Map<Image, Container> containers = new LinkedHashMap<>();
  private final Map<Installation, Shell> directClients = new HashMap<>();
  private final Map<Installation, Shell> foreignClients = new HashMap<>();
  private final Map<Installation, Shell> personalClients = new HashMap<>();
  private final List<Cluster> guests = new ArrayList<>();
  private String network = "none";
  private boolean sharesProcesses;
  private String key = "";
  private boolean hasProduct;
  private boolean gatewayWasStarted;
  private boolean closed;

  private Cluster(Installation installation) {
    this.installation = installation;
    this.site = SiteDirectory.create(installation);
  }

  /** Starts a cluster for the caller alone. {@link Lab#shared} is cheaper where that will do. */
  public static Cluster start(Installation installation, Spec spec) {
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    return start(new Cluster(installation), spec, HexFormat.of().formatHex(key));
  }

  /**
   * Starts a second cluster, named far, on this one's network and with its key and its slurmdbd. It
   * has homes of its own, and ends with this one at the latest.
   */
  public synchronized Cluster startFar(Installation other, Spec spec) {
    Cluster far = new Cluster(other);
    far.network = "container:" + container(installation.suite()).id();
    guests.add(far);
    return start(far, spec.with(Feature.ACCOUNTING).with(Feature.FAR), key);
  }

  private static Cluster start(Cluster cluster, Spec spec, String key) {
    cluster.sharesProcesses = spec.has(Feature.SHARED_PROCESSES);
    cluster.key = key;
    Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
    try {
      cluster.boot(spec);
    } catch (RuntimeException | AssertionError failure) {
      cluster.close();
      throw new IllegalStateException(
          "Slurm %s did not start; its logs are in %s"
              .formatted(cluster.installation, cluster.logs()),
          failure);
    }
    return cluster;
  }

  private void boot(Spec spec) {
    site.write("munge.key", key);
    site.write("hosts", SiteFiles.hosts(spec));
    SiteFiles.slurm(release(), spec)
        .forEach((file, lines) -> site.write("etc/" + file, String.join("\n", lines) + "\n"));
    link(own(), installation, "/opt/cluster");
    if (spec.has(Feature.FAR)) {
      own().output(ROOT, "/opt/lab/boot-far");
      return;
    }
    StringBuilder hosts = new StringBuilder("ctl n1 n2");
    if (spec.has(Feature.BACKUP)) {
      hosts.append(" backup");
    }
    if (spec.has(Feature.BINDING)) {
      hosts.append(" n3");
      Programs.compileLibrary("affinity", this);
    }
    own().output(ROOT, "/opt/lab/boot " + hosts);
  }

  public Installation installation() {
    return installation;
  }

  public Release release() {
    return installation.release();
  }

  /** The cluster's own client on the login host, which talks straight to the controller. */
  public Shell own() {
    return on(Host.LOGIN);
  }

  /** Any host, with the cluster's own installation. */
  public Shell on(Host host) {
    return new Shell(container(installation.suite()), host);
  }

  /** A client on the login host that goes through the gateway, which starts on first use. */
  public synchronized Shell foreign(Installation client) {
    if (IS_PERSONAL) {
      return personal(client);
    }
    if (!gatewayWasStarted) {
      gateway().start();
      gatewayWasStarted = true;
    }
    return foreignClients.computeIfAbsent(
        client,
        unused -> {
          tools().output(ROOT, configure(client));
          return direct(client).with("SLURM_CONF", configurationOf(client));
        });
  }

  /** A client that goes through alice's gateway. Where the nodes have Java, her jobs inherit it. */
  public synchronized Shell personal(Installation client) {
    return personalClients.computeIfAbsent(
        client,
        unused -> {
          Shell shell = UserClient.throughPersonalGateway(this, client, User.ALICE);
          return hasJavaOnNodes()
              ? shell.with("PATH", UserClient.commands(this, client) + ":" + SYSTEM_PATH)
              : shell;
        });
  }

  public boolean hasJavaOnNodes() {
    return installation.suite() == Suite.TOOLS;
  }

  /** A client on the login host that has the site's own settings, as if there were no gateway. */
  public synchronized Shell direct(Installation client) {
    return directClients.computeIfAbsent(
        client,
        unused -> {
          Shell shell = new Shell(container(client.suite()), Host.LOGIN);
          link(shell, client, "/opt/client/" + client);
          // A site that left PluginDir at its default would give each client its own plugins.
          String conf = "/lab/clients/%s/direct.conf".formatted(client);
          shell.output(
              ROOT,
              "grep -vi ^PluginDir= /etc/slurm/slurm.conf | install -D -m 644 /dev/stdin " + conf);
          return shell
              .with("PATH", "/opt/client/%s/bin:%s".formatted(client, SYSTEM_PATH))
              .with("SLURM_CONF", conf);
        });
  }

  /** The login host with {@code compat}, Java and HAProxy. */
  public synchronized Shell tools() {
    Shell tools = new Shell(container(Suite.TOOLS), Host.LOGIN);
    if (!hasProduct) {
      tools.output(ROOT, "/opt/lab/copy-product " + Shell.quote(Lab.product()));
      hasProduct = true;
    }
    return tools;
  }

  /** The login host as systemd boots it, with that suite's client and without the product. */
  public BootedHost booted(Suite suite) {
    return new BootedHost(new Shell(container(Image.withSystemd(suite)), Host.LOGIN));
  }

  public Daemon gateway() {
    return new Daemon("gateway", tools().with("COMPAT_JAVA_OPTS", GATEWAY_JAVA_OPTIONS), site);
  }

  public Daemon controller() {
    return daemon("slurmctld", Host.CTL);
  }

  /** One of munged, slurmctld, slurmd, slurmdbd, mariadb and sackd. */
  public Daemon daemon(String program, Host host) {
    return new Daemon(program + "-" + host, own(), site);
  }

  /** Cancels every job and waits for the nodes to be free. Ended jobs stay in the listings. */
  public void cancelAllJobs() {
    own()
        .await(
            ROOT,
            "jobs=$(squeue --all -h -o %F | sort -u); echo $jobs; [ -z \"$jobs\" ] || scancel -Q $jobs",
            "");
  }

  /**
   * Restarts the controller with no state: no jobs, job ids from 1, nothing changed by scontrol.
   */
  public void reset() {
    cancelAllJobs();
    List<Daemon> daemons =
        List.of(controller(), daemon("slurmd", Host.N1), daemon("slurmd", Host.N2));
    daemons.forEach(Daemon::kill);
    own().output(ROOT, "find /var/spool/slurm{ctld,d-n?} -mindepth 1 ! -name '*.key' -delete");
    daemons.forEach(Daemon::start);
    awaitIdleNodes();
  }

  /** A node that was restarted or resumed counts as silent until it has registered again. */
  public void awaitIdleNodes() {
    own().output(ROOT, "/opt/lab/await-nodes");
  }

  /** The directory of this machine that all of the site's hosts see as {@code /lab}. */
  public Path directory() {
    return site.path();
  }

  public Path logs() {
    return site.logs();
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    guests.forEach(Cluster::close);
    List<Container> newestFirst = new ArrayList<>(containers.values());
    Collections.reverse(newestFirst);
    newestFirst.forEach(Container::remove);
    site.delete();
  }

  /** The script that writes a foreign client's configuration. */
  public static String configure(Installation client) {
    return "compat client-config --release %s --slurm-conf /etc/slurm/slurm.conf --gateway %s | install -D -m 644 /dev/stdin %s; test ${PIPESTATUS[0]} = 0"
        .formatted(client.release(), GATEWAY, configurationOf(client));
  }

  private static String configurationOf(Installation client) {
    return "/lab/clients/%s/slurm.conf".formatted(client);
  }

  private static void link(Shell shell, Installation installation, String directory) {
    shell.output(
        ROOT,
        "/opt/lab/link %s %s".formatted(Shell.quote(installation.prefix().toString()), directory));
  }

  private Container container(Suite suite) {
    return container(Image.plain(suite));
  }

  private synchronized Container container(Image image) {
    if (closed) {
      throw new IllegalStateException(site.name() + " has been closed");
    }
    Container first = containers.get(Image.plain(installation.suite()));
    String joined = first == null || !network.equals("none") ? network : "container:" + first.id();
    String processes = first != null && sharesProcesses ? "container:" + first.id() : "";
    return containers.computeIfAbsent(
        image, unused -> new Container(image, site, joined, processes));
  }
}
