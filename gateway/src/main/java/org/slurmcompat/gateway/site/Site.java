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
import org.slurmcompat.codecs.steps.CredentialForm;
import org.slurmcompat.matrix.conf.ClientPlugins;
import org.slurmcompat.matrix.conf.SiteConfig;
import org.slurmcompat.matrix.sites.SiteFeatures;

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
    boolean hasSpankPlugins,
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
        ClientPlugins.areUsedAt(config.conf()),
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
    String plugins = config.conf().value("TaskPlugin").orElse("");
    boolean bindsTasks = plugins.contains("affinity") || plugins.contains("cgroup");
    return user.at(config.conf().file(), nodeCommands, bindsTasks);
  }

  private static long uidOf(String key, String user) throws IOException {
    if (user.matches("\\d{1,9}")) {
      return Long.parseLong(user);
    }
    return Users.find(user)
        .orElseThrow(() -> new IOException("%s=%s names no user of this host".formatted(key, user)))
        .uid();
  }

  /** How the daemons spell the credential of a step or a broadcast. */
  public CredentialForm credentialForm() {
    return config.usesCredSlurm() ? CredentialForm.TOKEN : CredentialForm.RECORD;
  }

  /** Whether nodes would turn away a client before 23.11, even one that the controller accepts. */
  public boolean nodesNeedTokens() {
    return config.usesAuthSlurm() || config.usesCredSlurm();
  }

  /** What the site uses and this gateway does not serve, a sentence each. */
  public List<String> unsupported() {
    List<String> notices = new ArrayList<>(SiteFeatures.refusals(config.conf(), isPersonal()));
    try {
      notices.addAll(
          ClientPlugins.survey(config.conf(), ClientPlugins.directoryIn(System.getenv())));
    } catch (IOException | IllegalArgumentException e) {
      notices.add("a stack of SPANK plugins cannot be used: " + e.getMessage());
    }
    return notices;
  }
}
