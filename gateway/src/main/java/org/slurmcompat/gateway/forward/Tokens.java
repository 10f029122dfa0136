package org.slurmcompat.gateway.forward;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.Controllers;
import org.slurmcompat.gateway.controller.Query;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Proof;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.gateway.site.Users;

/**
 * Has the controller judge an auth/jwt token, by a ping under it, before the token's request is
 * read. The gateway has no key for tokens.
 */
public final class Tokens implements Proof.Voucher {
  /**
   * The controller still judges each request itself, so only a configuration can be had so late.
   */
  private static final Duration BELIEVED_FOR = Duration.ofSeconds(5);

  private static final Sender UNKNOWN = new Sender(99, 99);
  private static final Pattern USER_NAME = Pattern.compile("[\\w.@$][\\w.@$-]{0,127}");

  private final Transport transport;
  private final Controllers controllers;
  private final Cache<AuthBlock, Sender> accepted =
      Caffeine.newBuilder().maximumSize(1000).expireAfterWrite(BELIEVED_FOR).build();

  public Tokens(Transport transport, Controllers controllers) {
    this.transport = transport;
    this.controllers = controllers;
  }

  @Override
  public CompletableFuture<Sender> vouch(Site site, FrameHead head) {
    Sender known = accepted.getIfPresent(head.auth());
    if (known != null) {
      return CompletableFuture.completedFuture(known);
    }
    Party holder = Party.holding(site, head, UNKNOWN);
    return controllers
        .active()
        .thenCompose(target -> ping(holder, target))
        .thenApplyAsync(
            Futures.checked(
                good -> {
                  Sender user = userOf((AuthBlock.Jwt) head.auth());
                  accepted.put(head.auth(), user);
                  return user;
                }),
            transport.lookups());
  }

  private CompletableFuture<Answer> ping(Party holder, Target target) {
    return new Query(transport, holder, holder.onRequest(), target)
        .ask(new Message("REQUEST_PING", new Struct()))
        .handle(
            (answer, thrown) -> {
              // A controller limits the rate only of those whom it knows.
              if (thrown == null
                  && (answer.isSuccess()
                      || answer.isReturnCode("SLURMCTLD_COMMUNICATIONS_BACKOFF"))) {
                return answer;
              }
              if (thrown != null && !Failure.is(thrown, Failure.Kind.CLOSED)) {
                controllers.doubt(target);
                throw new CompletionException(Futures.cause(thrown));
              }
              throw new Failure(
                  Failure.Kind.REJECTED, "the controller does not accept the token in SLURM_JWT");
            });
  }

  /** The ids that a translation writes where a newer client says "me". This blocks. */
  private static Sender userOf(AuthBlock.Jwt token) throws IOException {
    String name = nameIn(token);
    return USER_NAME.matcher(name).matches() ? Users.find(name).orElse(UNKNOWN) : UNKNOWN;
  }

  private static String nameIn(AuthBlock.Jwt block) {
    if (block.userName() != null) {
      return block.userName();
    }
    String[] parts = String.valueOf(block.token()).split("\\.", -1);
    try {
      JsonNode claims =
          new ObjectMapper()
              .readTree(Base64.getUrlDecoder().decode(parts.length == 3 ? parts[1] : ""));
      return claims.path("sun").asText(claims.path("username").asText());
    } catch (IOException | IllegalArgumentException notAToken) {
      return "";
    }
  }
}
