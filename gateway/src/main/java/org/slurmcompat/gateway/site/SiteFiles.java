package org.slurmcompat.gateway.site;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.auth.Keys;
import org.slurmcompat.codecs.auth.MungedNotary;
import org.slurmcompat.codecs.auth.Notaries;
import org.slurmcompat.codecs.auth.Notary;
import org.slurmcompat.codecs.auth.SackNotary;
import org.slurmcompat.codecs.auth.SlurmKey;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.SiteConfig;

/**
 * Where the site's files are. Null stands for the usual place.
 *
 * @param slurmKey auth/slurm's slurm.key or slurm.jwks
 * @param accountingKey the second MUNGE key, at a site that has one for accounting
 * @param isPersonal whether to read no key, and have munged or sackd sign for this process's user
 *     alone. Its {@code mungeKey} is then that of the gateway's stand-in for munged
 * @param nodeCommands the directory, as nodes see it, that a job's PATH gets first; null for none
 */
public record SiteFiles(
    @Nullable Path slurmConf,
    @Nullable Path mungeKey,
    @Nullable Path slurmKey,
    @Nullable Path accountingKey,
    boolean isPersonal,
    @Nullable Path nodeCommands) {
  private static final Logger LOG = LoggerFactory.getLogger(SiteFiles.class);
  private static final Path USUAL_MUNGE_KEY = Path.of("/etc/munge/munge.key");

  public SiteFiles(@Nullable Path slurmConf, @Nullable Path mungeKey, @Nullable Path slurmKey) {
    this(slurmConf, mungeKey, slurmKey, null, false, null);
  }

  public static SiteFiles personal(Path slurmConf, @Nullable Path nodeCommands) {
    return new SiteFiles(slurmConf, null, null, null, true, nodeCommands);
  }

  public SiteFiles withMungeKey(Path key) {
    return new SiteFiles(slurmConf, key, slurmKey, accountingKey, isPersonal, nodeCommands);
  }

  SiteConfig config() throws IOException {
    SiteConfig config = SiteConfig.load(slurmConf);
    Path file = config.conf().file();
    if (ClientConfig.wrote(file)) {
      throw new IOException(
          file
              + " is a client's configuration, which names the gateway; give the site's own with --slurm-conf");
    }
    return config;
  }

  Notary notary(SiteConfig config, List<String> authTypes) throws IOException {
    boolean munge = authTypes.contains("auth/munge");
    boolean slurm = authTypes.contains("auth/slurm");
    if (!munge && !slurm) {
      throw new IOException(
          "%s sets AuthType=%s; the gateway needs auth/munge or auth/slurm"
              .formatted(config.conf().file(), config.authType()));
    }
    if (isPersonal) {
      return config.usesAuthSlurm() || !munge ? sackd(config) : munged(config);
    }
    // Only the keys of plugins that the controller accepts, lest we be more lenient than it.
    if (!munge || !slurm) {
      return munge ? mungeKeys(config) : loadSlurmKey(config.conf().file());
    }
    Notary tokens = loadSlurmKey(config.conf().file());
    return config.usesAuthSlurm()
        ? new Notaries(tokens, mungeKeys(config))
        : new Notaries(mungeKeys(config), tokens);
  }

  private Notary sackd(SiteConfig config) throws IOException {
    Notary sackd = new SackNotary(SackSocket.of(config, System.getenv()));
    return mungeKey == null ? sackd : new Notaries(sackd, Keys.of(MungeKey.load(mungeKey)));
  }

  private static Notary munged(SiteConfig config) {
    return new MungedNotary(
        MungedSocket.at(config.mungeSocket()),
        MungedSocket.at(
            config
                .accounting()
                .flatMap(SiteConfig.Accounting::mungeSocket)
                .or(config::mungeSocket)));
  }

  private Keys mungeKeys(SiteConfig config) throws IOException {
    MungeKey main = MungeKey.load(mungeKey != null ? mungeKey : USUAL_MUNGE_KEY);
    return new Keys(main, accountingKey(config, main));
  }

  /** slurm.conf names the second munged's socket, from which its key's file cannot be told. */
  private MungeKey accountingKey(SiteConfig config, MungeKey main) throws IOException {
    if (accountingKey != null) {
      return MungeKey.load(accountingKey);
    }
    config
        .accounting()
        .flatMap(SiteConfig.Accounting::mungeSocket)
        .filter(socket -> !config.mungeSocket().equals(Optional.of(socket)))
        .ifPresent(
            socket ->
                LOG.warn(
                    "AccountingStoragePass names the munged at {}; if its key is another, give that with --accounting-key",
                    socket));
    return main;
  }

  private SlurmKey loadSlurmKey(Path conf) throws IOException {
    if (slurmKey != null) {
      return slurmKey.toString().endsWith(".jwks")
          ? SlurmKey.loadJwks(slurmKey)
          : SlurmKey.load(slurmKey);
    }
    // Where Slurm's daemons look.
    Map<String, String> environment = System.getenv();
    Path keySet = conf.resolveSibling(environment.getOrDefault("SLURM_SACK_JWKS", "slurm.jwks"));
    return Files.isRegularFile(keySet)
        ? SlurmKey.loadJwks(keySet)
        : SlurmKey.load(
            conf.resolveSibling(environment.getOrDefault("SLURM_SACK_KEY", "slurm.key")));
  }
}
