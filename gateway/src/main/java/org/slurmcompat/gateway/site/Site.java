package org.slurmcompat.gateway.site;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthPolicy;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.auth.Notary;
import org.slurmcompat.codecs.auth.ReplayCache;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.matrix.conf.SiteConfig;

/**
 * The site's configuration and keys at one moment. A request keeps the one that it began with.
 *
 * @param acceptsTokens whether the controller takes auth/jwt
 * @param messageTimeout how long the site's clients wait for a reply
 * @param nodeCommands the directory that a job's PATH gets first
 */
public record Site(
    SiteConfig config,
    AuthPolicy policy,
    Authenticator authenticator,
    boolean acceptsTokens,
    Duration messageTimeout,
    @Nullable Path nodeCommands) {

  /** The exception's message is one line that names the cause. */
  public static Site load(SiteFiles files, ReplayCache replays) throws IOException {
    SiteConfig config = files.config();
    List<String> authTypes =
        Stream.concat(Stream.of(config.authType()), config.authAltTypes().stream()).toList();
    Notary notary = files.notary(config, authTypes);
    AuthPolicy policy =
        new AuthPolicy(
            uidOf("SlurmUser", config.slurmUser()),
            uidOf("SlurmdUser", config.slurmdUser()),
            config.hasCommunicationParameter("block_null_hash"),
            config.hasCommunicationParameter("block_zero_hash"));
    return new Site(
        config,
        policy,
        new Authenticator(notary, policy, Clock.systemUTC(), replays),
        authTypes.contains("auth/jwt"),
        config.messageTimeout(),
        files.nodeCommands());
  }

  /** For a program that only asks, and accepts no request. */
  public static Site load(SiteFiles files) throws IOException {
    return load(
        files, new ReplayCache(0, Clock.systemUTC(), ReplayCache.Journal.NONE, Instant.EPOCH));
  }

  public boolean isPersonal() {
    return authenticator.isPersonal();
  }

  /** This user, as translations for this site see them. */
  public Sender sender(Sender user) {
    return user.at(config.conf().file(), nodeCommands);
  }

  private static long uidOf(String key, String user) throws IOException {
    if (user.matches("\\d{1,9}")) {
      return Long.parseLong(user);
    }
    return Users.find(user)
        .orElseThrow(() -> new IOException("%s=%s names no user of this host".formatted(key, user)))
        .uid();
  }

  /** What the site uses and the gateway does not support, a sentence each. */
  public List<String> unsupported() {
    List<String> notices = new ArrayList<>();
    if (config.usesTls()) {
      notices.add(
          "TLSType is set, and the gateway speaks no TLS: it cannot reach slurmdbd, nor from Slurm 25.05 a controller that requires TLS");
    }
    if (config.mentionsFederation()) {
      notices.add(
          "federation is not supported: the gateway reaches this cluster alone, so other clusters' jobs cannot be listed or changed");
    }
    return notices;
  }
}
