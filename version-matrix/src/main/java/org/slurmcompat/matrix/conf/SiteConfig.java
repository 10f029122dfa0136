package org.slurmcompat.matrix.conf;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.HostPort;

/**
 * What a site's slurm.conf says about reaching its daemons, with Slurm's defaults filled in. A
 * value that cannot be used is an IllegalArgumentException that names its file and line.
 */
public final class SiteConfig {
  private static final int DEFAULT_ACCOUNTING_PORT = 6819;
  private static final int DEFAULT_CONTROLLER_TIMEOUT_SECONDS = 120;
  private static final int DEFAULT_MESSAGE_TIMEOUT_SECONDS = 10;

  /**
   * Where slurmdbd is.
   *
   * @param servers the primary, then its backup
   * @param mungeSocket set when accounting has a MUNGE daemon, and so a key, of its own
   */
  public record Accounting(List<HostPort> servers, Optional<Path> mungeSocket) {}

  private final SlurmConf conf;
  private final List<Controller> controllers;

  public SiteConfig(SlurmConf conf) {
    this.conf = conf;
    this.controllers = Controller.listedIn(conf);
  }

  /** Reads {@code file}, or if that is null the file that {@link SlurmConf#locate} finds. */
  public static SiteConfig load(@Nullable Path file) throws IOException {
    return new SiteConfig(SlurmConf.read(file != null ? file : SlurmConf.locate(System.getenv())));
  }

  /** The entries themselves, for keys that have no method here. */
  public SlurmConf conf() {
    return conf;
  }

  /** The primary, then its backups; never empty. */
  public List<Controller> controllers() {
    return controllers;
  }

  /**
   * The controllers that a request tries, in order. SlurmctldAddr, an address that moves with the
   * active controller, stands for them all.
   */
  public List<Controller> controllersToTry() {
    Controller primary = controllers.get(0);
    return conf.value("SlurmctldAddr")
        .map(address -> List.of(new Controller(primary.name(), address, primary.ports())))
        .orElse(controllers);
  }

  /** In lower case, as Slurm keeps it. */
  public String clusterName() {
    return conf.value("ClusterName")
        .orElseThrow(() -> new IllegalArgumentException(conf.file() + " has no ClusterName"))
        .toLowerCase(Locale.ROOT);
  }

  public String slurmUser() {
    return conf.value("SlurmUser").orElse("root");
  }

  public String slurmdUser() {
    return conf.value("SlurmdUser").orElse("root");
  }

  /** Such as {@code auth/munge}. */
  public String authType() {
    return Vocabulary.pluginName("auth", conf.value("AuthType").orElse("munge"));
  }

  public List<String> authAltTypes() {
    return conf.items("AuthAltTypes").stream()
        .map(type -> Vocabulary.pluginName("auth", type))
        .toList();
  }

  /** Whether the daemons sign with auth/slurm, and nodes take nothing else. */
  public boolean usesAuthSlurm() {
    return authType().equals("auth/slurm");
  }

  /** Whether the credentials for steps and broadcasts are those of cred/slurm. */
  public boolean usesCredSlurm() {
    return conf.value("CredType").filter(type -> type.matches("(?i)(\\w+/)?slurm")).isPresent();
  }

  /** One option of AuthInfo, such as {@code ttl}. */
  public Optional<String> authInfo(String option) {
    return conf.option("AuthInfo", option);
  }

  /** The socket of munged, unless it is MUNGE's default. */
  public Optional<Path> mungeSocket() {
    return socketIn("AuthInfo");
  }

  /** Whether CommunicationParameters holds a flag such as {@code block_null_hash}. */
  public boolean hasCommunicationParameter(String flag) {
    return conf.hasItem("CommunicationParameters", flag);
  }

  public Duration messageTimeout() {
    return Duration.ofSeconds(
        conf.entry("MessageTimeout")
            .map(entry -> entry.number(0xffff))
            .orElse(DEFAULT_MESSAGE_TIMEOUT_SECONDS));
  }

  /** How long a backup waits for the primary before it takes over. */
  public Duration controllerTimeout() {
    return Duration.ofSeconds(
        conf.entry("SlurmctldTimeout")
            .map(entry -> entry.number(0xffff))
            .orElse(DEFAULT_CONTROLLER_TIMEOUT_SECONDS));
  }

  /** {@code hash/k12} or {@code hash/sha3}. */
  public String hashPlugin() {
    return Vocabulary.pluginName("hash", conf.value("HashPlugin").orElse("k12"));
  }

  public boolean usesTls() {
    return !Vocabulary.pluginName("tls", conf.value("TLSType").orElse("none")).equals("tls/none");
  }

  public Optional<PortRange> srunPorts() {
    return conf.entry("SrunPortRange").map(PortRange::of);
  }

  /** Empty unless the site runs slurmdbd. */
  public Optional<Accounting> accounting() {
    String type = storage("Type").map(Entry::value).orElse("none");
    if (!Vocabulary.pluginName("accounting_storage", type).equals("accounting_storage/slurmdbd")) {
      return Optional.empty();
    }
    int port = storage("Port").map(entry -> entry.number(0xffff)).orElse(DEFAULT_ACCOUNTING_PORT);
    String primary = storage("Host").map(Entry::value).orElse("localhost");
    List<HostPort> servers =
        Stream.concat(Stream.of(primary), conf.value("AccountingStorageBackupHost").stream())
            .map(host -> new HostPort(host, port))
            .toList();
    return Optional.of(new Accounting(servers, socketIn("AccountingStoragePass")));
  }

  /** Every node, host lists expanded; computed on each call. */
  public List<Node> nodes() {
    return Node.listedIn(conf);
  }

  private Optional<Entry> storage(String what) {
    return conf.entry("AccountingStorage" + what).or(() -> conf.entry("DefaultStorage" + what));
  }

  /** The socket is an option of the value or, in the old form, all of it. */
  private Optional<Path> socketIn(String key) {
    return conf.option(key, "socket")
        .or(() -> conf.value(key).filter(value -> value.contains("/") && !value.contains("=")))
        .map(Path::of);
  }
}
