package org.slurmcompat.gateway.site;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.auth.Keys;
import org.slurmcompat.codecs.auth.MungedNotary;
import org.slurmcompat.codecs.auth.Notary;
import org.slurmcompat.codecs.auth.SlurmKey;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.SiteConfig;

/**
 * Where the site's files are. Null stands for the usual place.
 *
 * @param slurmKey auth/slurm's slurm.key or slurm.jwks
 * @param accountingKey the second MUNGE key, at a site that has one for accounting
 * @param isPersonal whether to read no key, and have munged sign for this process's user alone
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
    if (!isPersonal) {
      return keys(config, authTypes);
    }
    if (!authTypes.contains("auth/munge")) {
      throw new IOException(
          "%s sets AuthType=%s, and a personal gateway signs through MUNGE; an administrator can run 'compat serve' on this host"
              .formatted(config.conf().file(), config.authType()));
    }
    return new MungedNotary(
        MungedSocket.at(config.mungeSocket()),
        MungedSocket.at(
            config
                .accounting()
                .flatMap(SiteConfig.Accounting::mungeSocket)
                .or(config::mungeSocket)));
  }

  /** Only the keys of plugins that the controller accepts, lest we be more lenient than it. */
  private Keys keys(SiteConfig config, List<String> authTypes) throws IOException {
    boolean munge = authTypes.contains("auth/munge");
    boolean slurm = authTypes.contains("auth/slurm");
    if (!munge && !slurm) {
      throw new IOException(
          "%s sets AuthType=%s; the gateway needs auth/munge or auth/slurm"
              .formatted(config.conf().file(), config.authType()));
    }
    MungeKey main = munge ? MungeKey.load(mungeKey != null ? mungeKey : USUAL_MUNGE_KEY) : null;
    return new Keys(
        main,
        slurm ? loadSlurmKey(config.conf().file()) : null,
        munge ? accountingKey(config, main) : null);
  }

  /** slurm.conf names the second munged's socket, from which its key's file cannot be told. */
  private @Nullable MungeKey accountingKey(SiteConfig config, @Nullable MungeKey main)
      throws IOException {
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
    Path keySet = conf.resolveSibling("slurm.jwks");
    Path file =
        slurmKey != null
            ? slurmKey
            : Files.exists(keySet) ? keySet : conf.resolveSibling("slurm.key");
    return file.toString().endsWith(".jwks") ? SlurmKey.loadJwks(file) : SlurmKey.load(file);
  }
}
